//! Sanitizes a client's text for a log or a message.

use std::fmt;

/// Enough for any error's chain of causes.
const MAX_CAUSE_CHARACTERS: usize = 2000;

/// Escapes line breaks and other control characters, and cuts the text after `length` characters.
pub(crate) fn one_line(text: &str, length: usize) -> String {
    let mut line = String::new();
    let mut characters = text.chars();
    for character in characters.by_ref().take(length) {
        if character.is_control() {
            line.extend(character.escape_debug());
        } else {
            line.push(character);
        }
    }
    line.extend(characters.next().map(|_| '…'));
    line
}

/// Formats the cause of a failure as one bounded line, because it may quote what a client has sent.
pub(crate) fn for_log(cause: &impl fmt::Display) -> impl tracing::Value {
    tracing::field::display(one_line(&cause.to_string(), MAX_CAUSE_CHARACTERS))
}
