use mcp_widget_protocol::Value;
use serde::de::DeserializeOwned;
use serde_path_to_error::{Path, Segment};

use crate::json;

/// Each costs a further decoding.
const MAX_MENDED_FIELDS: usize = 500;

/// Some clients send every argument as a string. A server takes `"2"` for 2, and so the widget must too.
pub(super) fn input<T: DeserializeOwned>(mut arguments: Value) -> Option<T> {
    for _ in 0..=MAX_MENDED_FIELDS {
        match serde_path_to_error::deserialize(&arguments) {
            Ok(input) => return Some(input),
            Err(error) => unquote(&mut arguments, error.path())?,
        }
    }
    None
}

fn unquote(mut value: &mut Value, path: &Path) -> Option<()> {
    for segment in path {
        value = match segment {
            Segment::Seq { index } => value.get_mut(index)?,
            Segment::Map { key } | Segment::Enum { variant: key } => value.get_mut(key)?,
            Segment::Unknown => return None,
        };
    }
    *value = json::parse(value.as_str()?).filter(|decoded| !decoded.is_string())?;
    Some(())
}
