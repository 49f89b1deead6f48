//! The JSON decoder's error. Its path is collected as the error propagates, so a successful decode pays nothing for it.

use std::fmt;

use mcp_widget_protocol::{DecodeError, Value};
use serde::de::{self, Expected, Unexpected};

#[derive(Debug)]
pub(crate) struct DecodeFailure(Box<FailureDetails>);

#[derive(Debug)]
struct FailureDetails {
    message: String,
    /// The path to the invalid value, innermost step first.
    path: Vec<Step>,
}

#[derive(Debug)]
pub(crate) enum Step {
    Index(usize),
    Key(String),
}

impl DecodeFailure {
    /// Returns the path from the root to the invalid value.
    pub fn path(&self) -> impl Iterator<Item = &Step> {
        self.0.path.iter().rev()
    }

    pub(super) fn within(mut self, step: Step) -> Self {
        self.0.path.push(step);
        self
    }

    #[inline(never)]
    fn new(message: fmt::Arguments<'_>) -> Self {
        Self(Box::new(FailureDetails { message: fmt::format(message), path: Vec::new() }))
    }
}

impl From<DecodeFailure> for DecodeError {
    fn from(decode_failure: DecodeFailure) -> Self {
        let mut path = String::new();
        for (depth, step) in decode_failure.path().enumerate() {
            match step {
                Step::Index(index) => path += &format!("[{index}]"),
                Step::Key(key) if depth == 0 => path += key,
                Step::Key(key) => path += &format!(".{key}"),
            }
        }
        Self::new(if decode_failure.0.path.is_empty() { ".".into() } else { path }, decode_failure.0.message)
    }
}

impl de::Error for DecodeFailure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(format_args!("{message}"))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format_args!("invalid type: {}, expected {expected}", describe(found)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format_args!("invalid value: {}, expected {expected}", describe(found)))
    }
}

/// Describes a value in serde's wording. serde's own `Display` would link a second float formatter into every widget.
fn describe(found: Unexpected<'_>) -> String {
    let (kind, value) = match found {
        Unexpected::Bool(value) => ("boolean", Value::from(value)),
        Unexpected::Unsigned(value) => ("integer", value.into()),
        Unexpected::Signed(value) => ("integer", value.into()),
        Unexpected::Float(value) => ("floating point", value.into()),
        Unexpected::Char(value) => return format!("character `{value}`"),
        Unexpected::Str(text) => return format!("string {}", Value::from(text)),
        Unexpected::Unit => return "null".into(),
        Unexpected::Seq => return "sequence".into(),
        Unexpected::Map => return "map".into(),
        Unexpected::UnitVariant => return "unit variant".into(),
        Unexpected::Other(other) => return other.into(),
        _ => return "a value of another kind".into(),
    };
    format!("{kind} `{value}`")
}

impl fmt::Display for DecodeFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for DecodeFailure {}
