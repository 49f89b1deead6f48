//! JSON text that the server and a view read alike.

use mcp_widget_protocol::{inexact_integer, non_finite_field};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads JSON text. A widget uses the browser's parser, so that it need not carry one of its own.
pub trait Decoder {
    /// Gives `None` if the text does not fit `T`.
    fn decode<T: DeserializeOwned>(text: &str) -> Option<T>;
}

/// The decoder for native code.
#[derive(Clone, Copy, Debug)]
pub struct SerdeJson;

impl Decoder for SerdeJson {
    fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
        serde_json::from_str(text).ok()
    }
}

/// Writes `value`, unless a browser would read it back as something else. The error is a sentence.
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
