use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The JSON object `{}`: the input or output of a tool that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = ""))]
pub struct Empty {}

/// An error from decoding JSON that does not match a type, with the path of the field at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DecodeError {
    /// The field at fault, such as `contacts[3].name`, or `.` for the whole value.
    pub path: String,
    /// What is wrong with the field.
    pub message: String,
}

impl DecodeError {
    #[doc(hidden)]
    pub fn new(path: String, message: String) -> Self {
        Self { path, message }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "." => f.write_str(&self.message),
            path => write!(f, "`{path}`: {}", self.message),
        }
    }
}

impl std::error::Error for DecodeError {}

/// Decodes a JSON value strictly. The error names the field that does not match.
///
/// ```
/// use mcp_widget_protocol::{Value, decode};
///
/// let error = decode::<Vec<u32>>(&Value::from(vec!["seven"])).unwrap_err();
/// assert_eq!(error.path, "[0]");
/// ```
pub fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, DecodeError> {
    // Tracking the path takes three times as long as decoding, so it is done only after a failure.
    T::deserialize(value).or_else(|_| serde_path_to_error::deserialize(value)).map_err(with_path)
}

fn with_path(error: serde_path_to_error::Error<serde_json::Error>) -> DecodeError {
    DecodeError { path: error.path().to_string(), message: error.into_inner().to_string() }
}

/// Finds an integer that JavaScript cannot represent exactly. All of a widget's data passes through JavaScript.
pub fn inexact_integer(value: &Value) -> Option<&Value> {
    const FIRST_INEXACT: u64 = 1 << 53;
    match value {
        Value::Number(number) => {
            let magnitude = number.as_u64().or(number.as_i64().map(i64::unsigned_abs))?;
            (magnitude >= FIRST_INEXACT).then_some(value)
        }
        Value::Array(items) => items.iter().find_map(inexact_integer),
        Value::Object(entries) => entries.values().find_map(inexact_integer),
        _ => None,
    }
}
