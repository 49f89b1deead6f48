//! Checks that a widget built with this SDK is served with the URI and `_meta` that its build wrote.

use mcp_widget_protocol::Manifest;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::check::facts::Widget;
use crate::check::findings::{About, shorten};
use crate::check::rule::Rule;

const SERVE_SIDECAR: &str =
    "Serve the `uri` and all the `_meta` of the JSON file that the build writes beside the HTML.";

pub fn check(widget: &Widget, html: &str, served_meta: &Value, tools: &[Value], about: &mut About<'_>) {
    let Some(manifest) = Manifest::from_html(html) else { return };
    let built = manifest.to_resource(&Sha256::digest(html).into());

    let mut differences = Vec::new();
    for (key, value) in built.meta.iter().flatten() {
        compare(key, value, &served_meta[key], &mut differences);
    }
    if !differences.is_empty() {
        let problem = format!("Its `_meta` lacks or changes what the build wrote: {}.", differences.join(", "));
        about.warning(Rule::ServedMeta, problem, SERVE_SIDECAR);
    }
    if widget.uri != built.uri {
        let problem =
            format!("Its HTML has the URI {}. Under any other, hosts may show a cached older build.", built.uri);
        about.warning(Rule::ServedMeta, problem, SERVE_SIDECAR);
    }
    let lacks_alias = |tool: &&Value| {
        tool["_meta"]["ui"]["resourceUri"] == widget.uri && tool["_meta"]["openai/outputTemplate"] != widget.uri
    };
    for tool in tools.iter().filter(lacks_alias) {
        let problem = format!("The tool {} does not name it under ChatGPT's own key.", tool["name"]);
        about.warning(Rule::ServedMeta, problem, "Repeat the URI in the tool's `_meta[\"openai/outputTemplate\"]`.");
    }
    if let Some(reason) = &widget.old_uri_error {
        let problem = format!("After its next build, old chats will not show it: {}", shorten(reason, 200));
        about.warning(Rule::OldUri, problem, "Serve the present HTML whatever follows `?v=` in the URI.");
    }
}

/// Collects the paths at which `served` differs from `built`. Extra keys are allowed.
fn compare(path: &str, built: &Value, served: &Value, differences: &mut Vec<String>) {
    match built.as_object().filter(|_| served.is_object()) {
        Some(entries) => {
            for (key, value) in entries {
                compare(&format!("{path}.{key}"), value, &served[key], differences);
            }
        }
        None if built != served => differences.push(format!("`{path}`")),
        None => {}
    }
}
