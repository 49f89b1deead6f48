//! Writes our types in the subset of JSON Schema that typify reads unambiguously.

use mcp_widget_protocol::JsonObject;
use serde_json::{Value, json};

use crate::contract::types::{Body, Field, Presence, Shape};

/// The names of the types that the protocol crate provides.
pub const EMPTY: &str = "Empty";
pub const DECIMAL: &str = "Decimal";

pub fn key(index: usize) -> String {
    format!("T{index}")
}

pub fn of_shape(shape: &Shape) -> Value {
    match shape {
        Shape::Any => json!({}),
        Shape::Null => json!({ "type": "null" }),
        Shape::Boolean => json!({ "type": "boolean" }),
        Shape::Integer => json!({ "type": "integer", "format": "int64" }),
        Shape::Unsigned => json!({ "type": "integer", "format": "uint64" }),
        Shape::Float => json!({ "type": "number" }),
        Shape::String => json!({ "type": "string" }),
        Shape::Decimal => reference(DECIMAL),
        Shape::Empty => reference(EMPTY),
        Shape::Nullable(inner) => nullable(inner),
        Shape::List(item) => json!({ "type": "array", "items": of_shape(item) }),
        Shape::Map(value) => json!({ "type": "object", "additionalProperties": of_shape(value) }),
        Shape::KeyedMap { key, value } => {
            json!({ "type": "object", "propertyNames": of_shape(key), "additionalProperties": of_shape(value) })
        }
        Shape::Tuple(items) => {
            let items: Vec<_> = items.iter().map(of_shape).collect();
            json!({ "type": "array", "minItems": items.len(), "maxItems": items.len(), "items": items })
        }
        Shape::Defined(index) => reference(&key(*index)),
    }
}

pub fn of_body(body: &Body) -> Value {
    match body {
        Body::Struct { fields, others } => {
            let mut properties = JsonObject::new();
            let mut required = Vec::new();
            for (index, field) in fields.iter().enumerate() {
                // The number is padded with zeros, because typify sorts fields by name.
                let name = format!("f{index:09}");
                if field.presence == Presence::Required {
                    required.push(name.clone());
                }
                properties.insert(name, of_field(field));
            }
            let others = others.as_ref().map_or(json!(false), of_shape);
            json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": others })
        }
        Body::Strings(values) => {
            let names: Vec<_> = (0..values.len()).map(|index| format!("V{index}")).collect();
            json!({ "type": "string", "enum": names })
        }
        Body::Union { variants, .. } => {
            let branches: Vec<_> = variants.iter().map(|(_, shape)| of_shape(shape)).collect();
            json!({ "oneOf": branches })
        }
    }
}

/// An optional field is made nullable, since typify would take an empty list for an absent one.
fn of_field(field: &Field) -> Value {
    match (&field.shape, field.presence) {
        (shape, Presence::Required) | (shape @ (Shape::Nullable(_) | Shape::Null), _) => of_shape(shape),
        (shape, _) => nullable(shape),
    }
}

fn nullable(shape: &Shape) -> Value {
    json!({ "oneOf": [of_shape(shape), { "type": "null" }] })
}

fn reference(key: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{key}") })
}
