//! Rules for the metadata, schemas and results of tools.

use mcp_widget_protocol::inexact_integer;
use mcp_widget_protocol::limits::{PAYLOAD_BUDGET, PAYLOAD_LIMIT};
use mcp_widget_protocol::schema_rules::{HeaderFault, header_faults, root_choices};
use serde_json::Value;

use crate::check::facts::{Call, Facts};
use crate::check::findings::{About, Findings, shorten};
use crate::check::rule::Rule;

const MAX_NAME_LENGTH: usize = 64;

pub fn check(facts: &Facts, findings: &mut Findings) {
    for (at, tool) in facts.tools.iter().enumerate() {
        let name = tool["name"].as_str().unwrap_or_default();
        let about = &mut findings.about(name);
        if facts.tools[..at].iter().any(|earlier| earlier["name"] == name) {
            about.error(Rule::ToolName, "Two tools have this name.", "Rename one.");
        }
        tool_name(name, about);
        directory(tool, about);
        schemas(tool, about);
        input_schema(&tool["inputSchema"], about);
        let has_widget = metadata(&tool["_meta"], about);
        match facts.calls.iter().find(|call| call.tool == name) {
            Some(call) => result(call, tool, about),
            None if has_widget => about.warning(
                Rule::NotCalled,
                "It was not called, so its result and its widget's view of it are unchecked.",
                format!("Pass --call {name}='{{…}}', or mark it read-only and give each required argument an example."),
            ),
            None => {}
        }
    }
}

fn tool_name(name: &str, about: &mut About<'_>) {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    let fix = "Use 1 to 64 ASCII letters, digits, `_` or `-`.";
    if name.is_empty() || name.len() > MAX_NAME_LENGTH || !name.bytes().all(is_allowed) {
        about.error(Rule::ToolName, "Some hosts refuse this name.", fix);
    } else if name.contains('.') {
        about.warning(Rule::ToolName, "MCP allows a `.` in a name, but Claude refuses it.", fix);
    }
}

fn directory(tool: &Value, about: &mut About<'_>) {
    let hints = &tool["annotations"];
    if !tool["title"].is_string() && !hints["title"].is_string() {
        about.warning(Rule::Directory, "It has no title, which Claude's directory asks for.", "Set `title`.");
    }
    if !hints["readOnlyHint"].is_boolean() && !hints["destructiveHint"].is_boolean() {
        let fix = "Set `annotations.readOnlyHint` or `annotations.destructiveHint`.";
        about.warning(Rule::Directory, "It has no hints, which Claude's directory asks for.", fix);
    }
}

fn schemas(tool: &Value, about: &mut About<'_>) {
    for key in ["inputSchema", "outputSchema"].into_iter().filter(|&key| key == "inputSchema" || !tool[key].is_null()) {
        if tool[key]["type"] != "object" {
            let problem =
                format!("Its `{key}` is not of an object, for which some clients drop all of the server's tools.");
            about.error(Rule::Schema, problem, "Give it `\"type\": \"object\"`, also when it has no fields.");
        }
        for (name, _) in
            tool[key]["properties"].as_object().into_iter().flatten().filter(|(_, schema)| !schema.is_object())
        {
            let problem =
                format!("`{name}` in its `{key}` is not a schema object, for which some clients drop all tools.");
            about.error(Rule::Schema, problem, "Write `{}` in place of `true`.");
        }
    }
}

fn input_schema(schema: &Value, about: &mut About<'_>) {
    for keyword in root_choices(schema) {
        let problem = format!("Its `inputSchema` has `{keyword}` at the root, which Claude refuses.");
        about.warning(Rule::Schema, problem, "Move the choice into a property. In Rust, make `Input` a struct.");
    }
    for HeaderFault { pointer, problem } in header_faults(schema) {
        let problem = format!("The `x-mcp-header` at `{pointer}` {problem}. Clients leave out such a tool over HTTP.");
        let fix = "Mark only string, integer or boolean properties, each with a header's name of its own.";
        about.warning(Rule::Schema, problem, fix);
    }
}

/// Checks a tool's `_meta`, and returns whether the tool has a widget.
fn metadata(meta: &Value, about: &mut About<'_>) -> bool {
    let ui = &meta["ui"];
    let uri = ui.get("resourceUri").or(meta.get("ui/resourceUri")).or(meta.get("openai/outputTemplate"));
    match uri {
        Some(uri) if !uri.as_str().is_some_and(|uri| uri.starts_with("ui://")) => {
            about.error(
                Rule::ResourceUri,
                format!("Its widget's URI is {uri}."),
                "Use a URI that starts with `ui://`.",
            );
        }
        Some(uri) if ui["resourceUri"].is_null() => {
            about.error(
                Rule::ResourceUri,
                "It names its widget only under a key that not all hosts read.",
                format!("Set `_meta.ui.resourceUri` to {uri}."),
            );
        }
        _ => {}
    }
    for key in ["csp", "permissions"].into_iter().filter(|&key| !ui[key].is_null()) {
        about.error(
            Rule::MisplacedMeta,
            format!("Hosts ignore `{key}` on a tool."),
            "Move it to `_meta.ui` of the widget's resource.",
        );
    }
    let is_callers =
        |list: &Vec<Value>| !list.is_empty() && list.iter().all(|caller| caller == "model" || caller == "app");
    if ui.get("visibility").is_some_and(|visibility| !visibility.as_array().is_some_and(is_callers)) {
        about.error(
            Rule::Visibility,
            format!("Its visibility is {}.", ui["visibility"]),
            "Use a list of \"model\", \"app\" or both.",
        );
    }
    uri.is_some()
}

fn result(Call { result, error, tool: name }: &Call, tool: &Value, about: &mut About<'_>) {
    let blocks = result["content"].as_array().into_iter().flatten();
    let text = blocks.filter_map(|block| block["text"].as_str()).find(|text| !text.trim().is_empty());
    if let Some(reason) = error.as_deref().or((result["isError"] == true).then(|| text.unwrap_or("it gave no reason")))
    {
        let fix = format!("If the arguments were at fault, give others with --call {name}='{{…}}'.");
        return about.warning(Rule::CallFailed, format!("The call failed: {}", shorten(reason, 300)), fix);
    }
    if text.is_none() {
        let problem = "Its result has no text, so a client without Apps shows nothing.";
        about.error(Rule::TextFallback, problem, "Add a text block to `content` that answers the user.");
    }
    if tool["outputSchema"].is_object() && result["structuredContent"].is_null() {
        let problem = "It has an `outputSchema` and gave no `structuredContent`, which clients refuse.";
        about.error(Rule::Schema, problem, "Return `structuredContent`, or drop the schema.");
    }
    if let Some(number) = inexact_integer(&result["structuredContent"]) {
        about.warning(
            Rule::BigInteger,
            format!("Its result has an integer near {number}, which JavaScript rounds."),
            "Send it as a string.",
        );
    }
    let size = result.to_string().encode_utf16().count();
    let problem = format!("Its result has {size} characters. Claude passes on about {PAYLOAD_LIMIT}.");
    let fix = "Return a first page, and let the widget fetch the rest with an app-only tool.";
    if size > PAYLOAD_LIMIT {
        about.error(Rule::ResultSize, problem, fix);
    } else if size > PAYLOAD_BUDGET {
        about.warning(Rule::ResultSize, problem, fix);
    }
}
