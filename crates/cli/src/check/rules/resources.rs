//! Rules for a widget's resource and its settings.

use base64::prelude::{BASE64_STANDARD, Engine};
use mcp_widget_protocol::limits::PORTABLE_SIZE;
use mcp_widget_protocol::{Csp, MIME_TYPE};
use serde::Deserialize;
use serde_json::Value;

use super::{built, parts, secrets, urls};
use crate::check::facts::{Facts, Widget};
use crate::check::findings::{About, shorten};
use crate::check::rule::Rule;

const CSP_KEYS: [&str; 4] = ["connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"];

pub fn check(widget: &Widget, facts: &Facts, about: &mut About<'_>) {
    let read = &widget.contents[0];
    let blob = read["blob"].as_str().and_then(|blob| String::from_utf8(BASE64_STANDARD.decode(blob).ok()?).ok());
    let Some(html) = read["text"].as_str().or(blob.as_deref()).filter(|html| !html.trim().is_empty()) else {
        let reason = widget.error.as_deref().unwrap_or("the reply has no HTML");
        return about.error(
            Rule::Unreadable,
            format!("It cannot be read: {}", shorten(reason, 300)),
            "Serve the HTML as a resource at exactly this URI.",
        );
    };
    if read["mimeType"] != MIME_TYPE {
        about.error(
            Rule::MimeType,
            format!("Its MIME type is {}.", read["mimeType"]),
            format!("Serve it as \"{MIME_TYPE}\"."),
        );
    }
    if read["uri"] != widget.uri {
        about.error(
            Rule::ResourceUri,
            format!("Reading it gives the URI {}.", read["uri"]),
            "Echo the URI as it was asked for.",
        );
    }
    if read["text"].is_null() {
        about.error(Rule::Blob, "It is served as a blob, and Goose reads only text.", "Serve it as `text`.");
    }
    if html.len() > PORTABLE_SIZE {
        let problem = format!("It has {} KiB, and some hosts refuse more than 1024 KiB.", html.len() / 1024);
        about.warning(Rule::HtmlSize, problem, "Drop large assets and libraries, or load them from a declared origin.");
    }

    let listed =
        facts.resources.iter().find(|entry| entry["uri"] == widget.uri).map_or(&Value::Null, |entry| &entry["_meta"]);
    if read["_meta"]["ui"]["csp"].is_null() && !listed["ui"]["csp"].is_null() {
        let problem = "Its CSP is only on the list entry, and some hosts read only that of the contents.";
        about.warning(Rule::CspPlacement, problem, "Put the same `_meta.ui` on the contents too.");
    }
    let meta = if read["_meta"]["ui"].is_null() { listed } else { &read["_meta"] };
    let csp = Csp::deserialize(&meta["ui"]["csp"]).unwrap_or_default();
    settings(meta, &csp, about);
    // A file has no server that could serve it wrongly.
    if facts.capabilities.is_some() {
        built::check(widget, html, meta, &facts.tools, about);
    }
    urls::check(html, &csp, about);
    secrets::check(html, about);
    parts::check(widget, html, about);
}

fn settings(meta: &Value, csp: &Csp, about: &mut About<'_>) {
    let entries = |key| meta["ui"][key].as_object().into_iter().flatten();
    for (key, _) in entries("csp").filter(|(key, list)| !CSP_KEYS.contains(&key.as_str()) || !list.is_array()) {
        about.error(
            Rule::Csp,
            format!("Hosts ignore its `csp.{key}`."),
            format!("Use lists under {}.", CSP_KEYS.join(", ")),
        );
    }
    if let Err(problem) = csp.check() {
        about.warning(Rule::Csp, format!("Some hosts drop it, since {problem}"), "Declare origins alone.");
    }
    if entries("csp").any(|(_, list)| !list[0].is_null()) && meta["openai/widgetCSP"].is_null() {
        let fix = "Repeat the origins in `_meta[\"openai/widgetCSP\"]`, as `connect_domains` and `resource_domains`.";
        about.warning(Rule::CspPlacement, "ChatGPT has been reported to read only its own key for the CSP.", fix);
    }
    for (name, value) in entries("permissions").filter(|(_, value)| !value.is_object()) {
        about.error(
            Rule::Permissions,
            format!("Its permission `{name}` is {value}, which some hosts refuse."),
            format!("Write `\"{name}\": {{}}`."),
        );
    }
}
