//! JSON between JavaScript and Rust.

use js_sys::{JSON, Object, Reflect};
use mcp_widget_protocol::{JsonObject, Value, inexact_integer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::Error;

/// Decoding recurses, and a stack overflow cannot be recovered from.
const MAX_DEPTH: usize = 128;

/// Reads a property. Anything but an object has none.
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

/// Gives what `value` would be after a trip through JSON text. `postMessage` also carries cycles, maps, dates and
/// `undefined`, and VS Code wraps messages in proxies.
pub(crate) fn plain(value: &JsValue) -> Option<JsValue> {
    parse_js(&JSON::stringify(value).ok()?.as_string()?)
}

pub(crate) fn parse(text: &str) -> Option<Value> {
    Some(from_js(parse_js(text)?))
}

fn parse_js(text: &str) -> Option<JsValue> {
    if is_shallow(text) { JSON::parse(text).ok() } else { None }
}

fn is_shallow(json: &str) -> bool {
    let (mut depth, mut in_string, mut bytes) = (0usize, false, json.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string && depth == MAX_DEPTH => return false,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    true
}

/// `value` must be [`plain`].
pub(crate) fn from_js(value: JsValue) -> Value {
    serde_wasm_bindgen::from_value(value).unwrap_or_default()
}

/// Goes through text, since setting properties one by one would lose a key called `__proto__`.
pub(crate) fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).unwrap_or_default()
}

/// Decodes a wire type, whose fields are all optional.
pub(crate) fn loose<T: DeserializeOwned + Default>(value: &Value) -> T {
    T::deserialize(value).unwrap_or_default()
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Value, Error> {
    checked(serde_json::to_value(value))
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

/// MCP wants tool arguments and structured content to be objects.
pub(crate) fn into_object(value: Value) -> Result<JsonObject, Error> {
    match value {
        Value::Object(object) => Ok(object),
        _ => Err(Error::Encode { message: "it must be a struct or a map. Use `Empty` for no fields.".into() }),
    }
}
