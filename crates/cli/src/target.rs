//! Describes the MCP server that the user names on the command line.

use std::path::PathBuf;

use anyhow::Context;
use mcp_widget_protocol::JsonObject;
use reqwest::header::{HeaderName, HeaderValue};
use serde_json::{Value, json};

/// Reads `Name: value`.
pub fn parse_header(text: &str) -> anyhow::Result<(HeaderName, HeaderValue)> {
    let (name, value) = text.split_once(':').context("write it as \"Name: value\"")?;
    Ok((name.trim().parse()?, value.trim().parse()?))
}

/// Resolves a program's name or path. On Windows it also finds `npx.cmd` for `npx`.
pub fn find_program(name: &str) -> anyhow::Result<PathBuf> {
    which::which(name).ok().with_context(|| format!("`{name}` was not found. Install it on PATH, or give its path"))
}

pub fn is_url(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

/// The `Address` of client.js, for a server on stdio.
pub fn stdio_address(program: &str, arguments: &[String]) -> anyhow::Result<Value> {
    Ok(json!({ "command": find_program(program)?, "args": arguments }))
}

/// The `Address` of client.js, for a server at a URL.
pub fn http_address(url: &str, headers: &[(HeaderName, HeaderValue)]) -> anyhow::Result<Value> {
    let headers = headers.iter().map(|(name, value)| Ok((name.to_string(), json!(value.to_str()?))));
    Ok(json!({ "url": url, "headers": headers.collect::<anyhow::Result<JsonObject>>()? }))
}
