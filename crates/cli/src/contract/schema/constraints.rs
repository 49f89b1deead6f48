//! Describes a schema's constraints beyond its type. The server enforces them, and the contract shows them as comments.

use mcp_widget_protocol::JsonObject;
use serde_json::{Value, json};

const KEYWORDS: &[&str] = &[
    "default",
    "deprecated",
    "const",
    "enum",
    "format",
    "pattern",
    "contentEncoding",
    "contentMediaType",
    "minLength",
    "maxLength",
    "minimum",
    "exclusiveMinimum",
    "maximum",
    "exclusiveMaximum",
    "multipleOf",
    "minItems",
    "maxItems",
    "uniqueItems",
    "contains",
    "minProperties",
    "maxProperties",
    "propertyNames",
    "not",
];
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;
/// Values are cut, because a model class with a long default may be used in many places.
const MAX_VALUE_CHARACTERS: usize = 500;

/// Lists the constraints, such as `format "uuid", minLength 1`.
pub fn describe(schema: &JsonObject) -> Option<String> {
    let mut parts = Vec::new();
    for &keyword in KEYWORDS {
        if let Some(value) = schema.get(keyword).filter(|value| !is_implied(keyword, value)) {
            parts.push(format!("{keyword} {}", shortened(value)));
        }
    }
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Whether the Rust type already expresses this constraint.
fn is_implied(keyword: &str, value: &Value) -> bool {
    match keyword {
        "default" => value.is_null(),
        "const" => value.is_string(),
        "enum" => {
            value.as_array().is_some_and(|values| values.iter().all(|value| value.is_string() || value.is_null()))
        }
        // Zod gives every integer these bounds.
        "minimum" | "maximum" => value.as_i64().map(i64::unsigned_abs) == Some(MAX_SAFE_INTEGER),
        "propertyNames" => {
            *value == json!({ "type": "string" }) || value["$ref"].is_string() || value["enum"].is_array()
        }
        _ => false,
    }
}

fn shortened(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(MAX_VALUE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
