//! Makes sure that an older client's "accept" is the user's own.
//!
//! VS Code shows nothing for a form without fields, and it accepts a form as it stands when the user goes on to another
//! message. So wherever an answer could have come about with no action of the user's, the user must choose Yes.

use mcp_widget_protocol::{JsonObject, Value};
use serde_json::json;

/// The form of a question that only an explicit Yes agrees to.
pub(super) fn yes_or_no() -> Value {
    let field = json!({ "type": "string", "title": "Go ahead?", "enum": ["Yes", "No"], "default": "No" });
    json!({ "type": "object", "properties": { "confirm": field }, "required": [] })
}

pub(super) fn says_yes(response: &Value) -> bool {
    response["action"] == "accept" && response["content"]["confirm"] == "Yes"
}

pub(super) fn has_no_fields(form: &Value) -> bool {
    form["properties"].as_object().is_none_or(JsonObject::is_empty)
}

/// Whether `response` accepts the form with each field empty or at its default.
pub(super) fn is_untouched(form: &Value, response: &Value) -> bool {
    let is_unchanged = |(name, field): (&String, &Value)| {
        let value = &response["content"][name];
        match field.get("default") {
            Some(default) => value.is_null() || value == default,
            None => value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty),
        }
    };
    response["action"] == "accept" && form["properties"].as_object().into_iter().flatten().all(is_unchanged)
}
