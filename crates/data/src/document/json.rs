//! Reads and writes JSON so that the server and a view get the same values.

use mcp_widget_protocol::{inexact_integer, non_finite_field};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A JSON parser. A widget implements this with the browser's parser, so that it does not have to include one.
pub trait Decoder {
    /// Parses `text`, or returns `None` if it is not a valid `T`.
    fn decode<T: DeserializeOwned>(text: &str) -> Option<T>;
}

/// The [`Decoder`] for native code, which uses `serde_json`.
#[derive(Clone, Copy, Debug)]
pub struct SerdeJson;

impl Decoder for SerdeJson {
    fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
        serde_json::from_str(text).ok()
    }
}

/// Serializes `value` as JSON, unless a browser would read back a different value. The error is a whole sentence.
pub fn to_json(value: &impl Serialize) -> Result<String, String> {
    if let Some(field) = non_finite_field(value) {
        return Err(format!("`{field}` is NaN or infinite, which JSON cannot carry."));
    }
    let json = serde_json::to_value(value).map_err(|error| format!("It cannot be written as JSON: {error}."))?;
    match inexact_integer(&json) {
        Some(number) => Err(format!("JavaScript would round the integer {number}. Use a string.")),
        None => Ok(json.to_string()),
    }
}
