//! Converts JSON between JavaScript and Rust.
//!
//! A message comes from JavaScript as two flat buffers, and types are decoded directly from them.

mod decode_failure;
mod decoder;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use decode_failure::{DecodeFailure, Step};
use js_sys::{Array, JSON, Object, Reflect};
use mcp_widget_protocol::{JsonObject, Value, inexact_integer, non_finite_field};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub(crate) use tape::Json;
use wasm_bindgen::prelude::*;

use crate::Error;

/// Reads a property. Returns `undefined` if `object` is not an object.
pub(crate) fn get(object: &JsValue, key: &str) -> JsValue {
    if object.is_object() { Reflect::get(object, &key.into()).unwrap_or_default() } else { JsValue::UNDEFINED }
}

pub(crate) fn set(object: &JsValue, key: &str, value: &JsValue) {
    let _ = Reflect::set(object, &key.into(), value);
}

pub(crate) fn object(entries: &[(&str, &JsValue)]) -> JsValue {
    let object = Object::new().into();
    for (key, value) in entries {
        set(&object, key, value);
    }
    object
}

pub(crate) fn is_record(value: &JsValue) -> bool {
    value.is_object() && !value.is_array()
}

/// Converts an object to JSON. Returns `None` for any other value, and for an object that cannot be JSON.
pub(crate) fn record(value: &JsValue) -> Option<Json> {
    if is_record(value) { Json::from_js(value) } else { None }
}

/// Converts a value to JavaScript. JSON text needs only one call across the boundary, but a value with a long string,
/// such as a file, is built piece by piece so that the string is not escaped and parsed.
pub(crate) fn to_js(value: &Value) -> JsValue {
    if !has_long_string(value) {
        return JSON::parse(&value.to_string()).unwrap_or_default();
    }
    let list = Array::new();
    match value {
        Value::Array(items) => {
            for item in items {
                list.push(&to_js(item));
            }
            list.into()
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                list.push(&Array::of2(&key.into(), &to_js(field)));
            }
            // Setting properties one by one would lose a key called `__proto__`.
            Object::from_entries(&list).unwrap_or_default().into()
        }
        text => text.as_str().into(),
    }
}

fn has_long_string(value: &Value) -> bool {
    match value {
        Value::String(text) => text.len() > 100_000,
        Value::Array(items) => items.iter().any(has_long_string),
        Value::Object(fields) => fields.values().any(has_long_string),
        _ => false,
    }
}

/// Decodes JSON text with the browser's parser, so that the widget does not have to link one.
///
/// Returns `None` if the text is not JSON or does not match `T`.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Option<T> {
    Json::parse(text)?.decode().ok()
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Value, Error> {
    checked(serde_json::to_value(value))
}

/// Encodes a tool's input or output. Unlike [`encode`], it rejects NaN and infinity, which would become `null`.
pub(crate) fn encode_data(value: &impl Serialize) -> Result<Value, Error> {
    match non_finite_field(value) {
        Some(field) => {
            Err(Error::Encode { message: format!("`{field}` is NaN or infinite, which JSON cannot carry.") })
        }
        None => encode(value),
    }
}

fn checked(value: serde_json::Result<Value>) -> Result<Value, Error> {
    let value = value.map_err(|error| Error::Encode { message: error.to_string() })?;
    match inexact_integer(&value) {
        Some(number) => {
            Err(Error::Encode { message: format!("JavaScript would round the integer {number}. Send it as a string.") })
        }
        None => Ok(value),
    }
}

/// Requires an object, as MCP does for tool arguments and structured content.
pub(crate) fn into_object(value: Value) -> Result<JsonObject, Error> {
    match value {
        Value::Object(object) => Ok(object),
        _ => Err(Error::Encode { message: "it must be a struct or a map. Use `Empty` for no fields.".into() }),
    }
}

/// Returns the arguments in a tool call's parameters.
pub(crate) fn arguments(params: &Json) -> Option<JsonObject> {
    into_object(raw_arguments(params)?.to_value()).ok()
}

/// Returns a call's undecoded arguments. VS Code may pass them as JSON text.
pub(crate) fn raw_arguments(params: &Json) -> Option<Json> {
    match (params.text("arguments"), params.get("arguments")) {
        (Some(text), _) => Json::parse(text),
        (_, Some(arguments)) => Some(arguments),
        _ => Some(Json::from(&Value::Object(JsonObject::new()))),
    }
}
