//! Finds decimal numbers, for which JSON Schema has no type.

use super::choices::{Choice, Choices, Kind};

/// The prefixes of the patterns that Pydantic 2.12 and schemars generate for a decimal as a string.
const PATTERNS: [&str; 2] = ["^(?!^[-+.]*$)", r"^-?\d+(\.\d+)?"];

/// Whether the choices are a string that is marked as a decimal, with or without a number as the alternative.
pub fn is_marked_decimal(choices: &[Choice]) -> bool {
    let is_decimal_text = |string: &Choice| {
        let pattern = string.text("pattern").unwrap_or_default();
        let has_pattern = pattern.starts_with(PATTERNS[0])
            || pattern.strip_prefix(PATTERNS[1]).is_some_and(|rest| rest == "$" || rest.starts_with("([eE]"));
        string.kind == Kind::String && (string.text("format") == Some("decimal") || has_pattern)
    };
    match choices {
        [string] => is_decimal_text(string),
        [number, string] => number.kind == Kind::Number && is_decimal_text(string),
        _ => false,
    }
}

/// Pydantic describes a `Decimal` as any number or else any string. It describes `float | str` in just the same way.
pub fn is_number_or_string(choices: &Choices) -> bool {
    let [number, string] = &choices.list[..] else { return false };
    let is_any_text = string.kind == Kind::String && string.schema.len() == 1;
    choices.first_kind == Some(Kind::Number) && !number.is_integer && is_any_text
}
