//! Runs the scripts that gather the facts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use axum::Router;
use mcp_widget_preview::internal::{Features, PROFILES, router};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::facts::Facts;
use crate::node;

const BROWSERS: &[&str] = &[
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
];

pub fn find_browser() -> Option<PathBuf> {
    BROWSERS.iter().find_map(|name| which::which(name).ok())
}

pub fn profiles() -> Vec<String> {
    serde_json::from_str::<BTreeMap<String, Value>>(PROFILES).into_iter().flat_map(BTreeMap::into_keys).collect()
}

/// Serves the host page, and returns the `Browsing` options of browser.js.
pub async fn browsing(program: &Path, chosen: &[String], locale: &str, screenshots: &Path) -> anyhow::Result<Value> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let page = format!("http://{}/inspect.html", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, router(Router::new(), Features::default()).await?).into_future());
    let profiles = if chosen.is_empty() { profiles() } else { chosen.into() };
    Ok(json!({ "program": program, "page": page, "profiles": profiles, "locale": locale, "screenshots": screenshots }))
}

pub async fn run(job: &Value) -> anyhow::Result<Facts> {
    let failure = "the check broke off with the error above. If that is the browser's, try --no-browser";
    let output = node::run("survey.js", job, failure).await?;
    serde_json::from_slice(&output).context("the server's replies are not MCP")
}
