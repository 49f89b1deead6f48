//! Decodes a tool's arguments, with the same coercion as the server.

use mcp_widget_protocol::{Value, text_arguments};
use serde::de::DeserializeOwned;

use crate::json::{DecodeFailure, Json, Step};

/// The limit on coerced fields, since each one costs another decoding of the whole input.
const MAX_MENDED_FIELDS: usize = 500;

/// Decodes a tool's arguments. A string in place of another type is coerced as the server coerces it.
pub(super) fn input<T: DeserializeOwned>(mut arguments: Value) -> Option<T> {
    for _ in 0..=MAX_MENDED_FIELDS {
        match Json::from(&arguments).decode() {
            Ok(input) => return Some(input),
            Err(decode_failure) => unquote(&mut arguments, &decode_failure)?,
        }
    }
    None
}

fn unquote(mut value: &mut Value, decode_failure: &DecodeFailure) -> Option<()> {
    for step in decode_failure.path() {
        value = match step {
            Step::Index(index) => value.get_mut(index)?,
            Step::Key(key) => value.get_mut(key)?,
        };
    }
    let text = value.as_str()?;
    *value = if text_arguments::means_no_value(value) {
        Value::Null
    } else {
        text_arguments::decode(text, |json| Some(Json::parse(json)?.to_value()))?
    };
    Some(())
}
