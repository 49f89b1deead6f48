//! Warnings about tools that the server can serve, but that a host or a client is known to reject.

use mcp_widget_protocol::schema_rules::{HeaderFault, header_faults, root_choices};
use mcp_widget_protocol::{ToolDefinition, Value};

/// Logs a warning, or prints it if there is no tracing subscriber. Otherwise such a server would start silently and
/// then fail in the host.
pub(crate) fn warn(problem: &str) {
    if tracing::dispatcher::has_been_set() {
        tracing::warn!("{problem}");
    } else {
        eprintln!("warning: {problem}");
    }
}

/// Each problem completes a sentence that starts with "the tool `name`".
pub(crate) fn problems(tool: &ToolDefinition) -> Vec<String> {
    let mut problems = Vec::new();
    // Anthropic's API takes names that match ^[a-zA-Z0-9_-]{1,64}$.
    if tool.name.contains('.') {
        problems.push("has a `.` in its name, which Claude refuses. Use `_` or `-`.".into());
    }
    let schema = Value::from(tool.input_schema.clone());
    if let Some(keyword) = root_choices(&schema).next() {
        problems.push(format!(
            "has `{keyword}` at the root of its input schema, as an enum gives, and Claude then refuses all of the \
             server's tools. Make the enum a field of a struct."
        ));
    }
    for HeaderFault { pointer, problem } in header_faults(&schema) {
        problems.push(format!("has an `x-mcp-header` at `{pointer}` that {problem}, so clients leave the tool out."));
    }
    problems
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn problems_of(name: &str, schema: Value) -> String {
        problems(&serde_json::from_value(json!({ "name": name, "inputSchema": schema })).unwrap()).join("\n")
    }

    #[test]
    fn claude_refuses_a_dot_in_a_name_and_a_choice_at_the_root() {
        assert!(problems_of("files.read", json!({})).contains("`.` in its name"));
        assert!(problems_of("read", json!({ "oneOf": [] })).contains("`oneOf` at the root"));
        assert_eq!(problems_of("files_read", json!({ "properties": { "kind": { "oneOf": [] } } })), "");
    }

    #[test]
    fn a_header_must_be_a_distinct_token_on_a_plain_field() {
        let field = |kind: &str, header: &str| json!({ "type": kind, "x-mcp-header": header });
        let with = |fields: Value| problems_of("read", json!({ "properties": fields }));
        assert_eq!(
            with(json!({ "a": field("string", "A"), "b": { "properties": { "c": field("integer", "C") } } })),
            ""
        );
        assert_eq!(with(json!({ "x-mcp-header": { "default": field("string", "") } })), "");
        assert!(with(json!({ "a": field("string", "My Region") })).contains("is not a header's name"));
        assert!(with(json!({ "a": field("number", "A") })).contains("is not on a string"));
        assert!(with(json!({ "a": { "items": field("string", "A") } })).contains("is not on a property"));
        assert!(with(json!({ "a": field("string", "A"), "b": field("string", "a") })).contains("repeats"));
    }
}
