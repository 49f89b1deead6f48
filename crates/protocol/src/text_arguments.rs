//! Some clients send every argument as a string. The server and the widget both see a tool's arguments, so they must
//! read such a string in the same way. The server knows from the schema where no string belongs, and the widget from
//! the path of a decoding error.

use serde_json::Value;

/// Whether `value` is what a client writes into a field that it means to leave out.
pub fn means_no_value(value: &Value) -> bool {
    value.is_null() || value.as_str() == Some("")
}

/// The value that `text` stands for where the schema has no string: `"2"` is 2, and `"[1]"` is a list.
///
/// `parse` reads JSON. A widget passes the browser's parser, so that it need not carry one of its own.
pub fn decode(text: &str, parse: impl FnOnce(&str) -> Option<Value>) -> Option<Value> {
    parse(text).filter(|decoded| !decoded.is_string())
}
