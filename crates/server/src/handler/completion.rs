use std::collections::BTreeMap;

use mcp_widget_protocol::Value;
use serde::Deserialize;
use serde_json::json;

/// The most suggestions that MCP allows in one reply.
const MAX_SUGGESTIONS: usize = 100;

/// A request to autocomplete an argument of a prompt or a resource template, with what the user has typed so far.
///
/// It is the input of the handler that you pass to [`Server::completion`](crate::Server::completion).
#[doc(alias = "CompletionRequest")]
#[derive(Clone, Debug, Default, Deserialize)]
#[non_exhaustive]
pub struct Typed {
    /// The text typed so far in the argument that is being completed.
    pub text: String,
    /// The other arguments that the user has already filled in, by name.
    pub others: BTreeMap<String, String>,
}

/// Returns the values of an enum or a boolean that start with `typed`, ignoring case.
pub(crate) fn from_schema(field: &Value, typed: &str) -> Vec<String> {
    let mut values = Vec::new();
    let typed = typed.to_lowercase();
    add_values(field, &mut values);
    values.retain(|value| value.to_lowercase().starts_with(&typed));
    values
}

fn add_values(schema: &Value, values: &mut Vec<String>) {
    let list = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
    values.extend(list("enum").chain([&schema["const"]]).filter_map(Value::as_str).map(String::from));
    if list("type").chain([&schema["type"]]).any(|kind| kind == "boolean") {
        values.extend(["true".into(), "false".into()]);
    }
    for branch in list("anyOf").chain(list("oneOf")) {
        add_values(branch, values);
    }
}

pub(crate) fn to_json(values: &[String]) -> Value {
    let listed = &values[..values.len().min(MAX_SUGGESTIONS)];
    json!({ "completion": { "values": listed, "total": values.len(), "hasMore": listed.len() < values.len() } })
}
