//! Checks the conventions between this SDK's widgets and a server, as in docs/conventions.md. All of them are optional.

use mcp_widget_protocol::document_sync::{SAVE_TOOL_PREFIX, WAIT_TOOL_PREFIX};
use mcp_widget_protocol::task::{CANCEL_TASK_TOOL, GET_TASK_TOOL, LONG_RUNNING_META, UNKNOWN};
use mcp_widget_protocol::{
    CALL_ID_META, FIELD_ERRORS_META, FieldError, OUTPUT_META, TOOL_NAME_META, ToolResult, WIDGET_ONLY_FIELD, decode,
};
use serde_json::Value;

use crate::check::facts::{Call, Facts};
use crate::check::findings::{About, Findings, shorten};
use crate::check::rule::Rule;
use crate::transfer::{Transfer, has_field};

const WAIT_ARGUMENTS: &[&str] =
    &["document", "format", "after", "snapshot", "offset", "wait_ms", "can_answer", "received", "answers"];
const SAVE_ARGUMENTS: &[&str] = &["document", "format", "after", "batches"];

pub fn check(facts: &Facts, findings: &mut Findings) {
    for tool in &facts.tools {
        let name = tool["name"].as_str().unwrap_or_default();
        let about = &mut findings.about(name);
        transfer(tool, about);
        if let Some(marked) = tool["_meta"].get(LONG_RUNNING_META).filter(|marked| !marked.is_boolean()) {
            wrong(about, format!("Its `{LONG_RUNNING_META}` is {marked}."), "Make it `true`, or leave it out.");
        }
        let partners = partners_of(name, tool);
        for partner in partners.iter().filter(|partner| facts.tools.iter().all(|other| other["name"] != **partner)) {
            wrong(about, format!("A widget needs the tool `{partner}` with it."), "Add that tool.");
        }
        if let Some(arguments) = arguments_of(name) {
            reserved_tool(tool, arguments, about);
        }
    }
    if let Some(probe) = &facts.task_probe {
        task_report(probe, &mut findings.about(&probe.tool));
    }
    for call in &facts.calls {
        result(call, &mut findings.about(&call.tool));
    }
}

fn wrong(about: &mut About<'_>, problem: String, fix: &str) {
    about.error(Rule::Convention, problem, format!("{fix} See docs/conventions.md of mcp-widget."));
}

fn partners_of(name: &str, tool: &Value) -> Vec<String> {
    if let Some(kind) = name.strip_prefix(WAIT_TOOL_PREFIX).or(name.strip_prefix(SAVE_TOOL_PREFIX)) {
        return [WAIT_TOOL_PREFIX, SAVE_TOOL_PREFIX].map(|prefix| format!("{prefix}{kind}")).into();
    }
    let task_tools = [GET_TASK_TOOL, CANCEL_TASK_TOOL];
    let has_tasks = tool["_meta"][LONG_RUNNING_META] == true || task_tools.contains(&name);
    if has_tasks { task_tools.map(String::from).into() } else { Vec::new() }
}

/// Returns the arguments that a widget sends to a tool with a reserved name.
fn arguments_of(name: &str) -> Option<&'static [&'static str]> {
    match name {
        GET_TASK_TOOL | CANCEL_TASK_TOOL => Some(&["id", "ask"]),
        _ if name.starts_with(WAIT_TOOL_PREFIX) => Some(WAIT_ARGUMENTS),
        _ if name.starts_with(SAVE_TOOL_PREFIX) => Some(SAVE_ARGUMENTS),
        _ => None,
    }
}

fn reserved_tool(tool: &Value, arguments: &[&str], about: &mut About<'_>) {
    let missing: Vec<_> = arguments.iter().copied().filter(|name| !has_field(&tool["inputSchema"], name)).collect();
    if !missing.is_empty() {
        wrong(about, format!("It lacks the arguments {}.", missing.join(", ")), "Add them to its schema.");
    }
    callable_by_widgets(tool, about);
}

fn transfer(tool: &Value, about: &mut About<'_>) {
    let Some(transfer) = Transfer::meant_by(&tool["inputSchema"]) else { return };
    let missing = transfer.missing_fields(&tool["inputSchema"], tool.get("outputSchema"));
    if !missing.is_empty() {
        let kind = if transfer == Transfer::Upload { "an upload" } else { "a download" };
        // This is only a warning, because another protocol may use the same two field names.
        let problem = format!("It looks like {kind}, but lacks {}.", missing.join(", "));
        return about.warning(Rule::Convention, problem, "Add them, as docs/conventions.md of mcp-widget says.");
    }
    callable_by_widgets(tool, about);
    if transfer == Transfer::Download && tool["annotations"]["readOnlyHint"] != true {
        let problem = "It gives a file, and is not read-only. Hosts will ask the user before each part.";
        about.warning(Rule::Convention, problem, "Set `annotations.readOnlyHint`.");
    }
}

fn callable_by_widgets(tool: &Value, about: &mut About<'_>) {
    if tool["_meta"]["ui"]["visibility"].as_array().is_some_and(|callers| !callers.contains(&"app".into())) {
        wrong(about, "Widgets may not call it.".into(), "Set `_meta.ui.visibility` to [\"app\"].");
    }
}

fn task_report(Call { result, error, .. }: &Call, about: &mut About<'_>) {
    let last_text = result["content"].as_array().and_then(|blocks| blocks.last()?["text"].as_str()).unwrap_or_default();
    let report: Value = serde_json::from_str(last_text).unwrap_or_default();
    if report["taskStatus"] != UNKNOWN {
        let answer = shorten(error.as_deref().unwrap_or(last_text), 200);
        let fix = format!("End its result with the text {{\"taskStatus\":\"{UNKNOWN}\"}}.");
        wrong(about, format!("For a task that does not exist, it answers: {answer}"), &fix);
    }
}

fn result(Call { tool, result, .. }: &Call, about: &mut About<'_>) {
    let meta = &result["_meta"];
    if let Some(named) = meta.get(TOOL_NAME_META).filter(|named| *named != tool) {
        // Behind a gateway, the listed name has a prefix.
        if !named.as_str().is_some_and(|named| !named.is_empty() && tool.ends_with(named)) {
            wrong(about, format!("Its result's `{TOOL_NAME_META}` is {named}."), "Give the tool's own name.");
        }
    }
    if let Some(id) = meta.get(CALL_ID_META).filter(|id| id.as_str().is_none_or(str::is_empty)) {
        wrong(about, format!("Its result's `{CALL_ID_META}` is {id}."), "Give random text.");
    }
    if result["structuredContent"].get(WIDGET_ONLY_FIELD).is_some() && !meta[OUTPUT_META].is_object() {
        let fix = format!("Put the whole output in `_meta[\"{OUTPUT_META}\"]`.");
        wrong(about, format!("Its result has `{WIDGET_ONLY_FIELD}`, and those fields are nowhere."), &fix);
    }
    if let Some(listed) = meta.get(FIELD_ERRORS_META) {
        field_errors(listed, result, about);
    }
}

fn field_errors(listed: &Value, result: &Value, about: &mut About<'_>) {
    let entry = |entry: &Value| Some(FieldError::new(entry["path"].as_str()?, entry["message"].as_str()?));
    let Some(errors) = listed.as_array().and_then(|entries| entries.iter().map(entry).collect::<Option<Vec<_>>>())
    else {
        let problem = format!("Its result's `{FIELD_ERRORS_META}` is {}.", shorten(&listed.to_string(), 200));
        return wrong(about, problem, "Make it a list of objects, each with the texts `path` and `message`.");
    };
    if result["isError"] != true {
        wrong(about, "Its result has field errors, and is no failure.".into(), "Set `isError`.");
    }
    let text = decode::<ToolResult>(result).map(|result| result.text()).unwrap_or_default();
    if let Some(line) = errors.iter().map(FieldError::to_string).find(|line| !text.contains(line)) {
        let problem = format!("Its result's text lacks the line {}.", shorten(&line, 200));
        wrong(about, problem, "Repeat each field error in the text, for the model and for hosts that drop `_meta`.");
    }
}
