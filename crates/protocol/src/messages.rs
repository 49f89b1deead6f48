//! Translatable messages that reach a widget's user from outside the widget's own crates, such as from a server.
//!
//! They are sent in English, which the model reads too. A widget recognizes them by their text, and shows them in the
//! user's language. A server in any programming language can therefore get them translated by sending these sentences.
//!
//! In a message, `{}` stands for a value such as a file's name. `{detail}` stands for English text that a translation
//! may leave out.

macro_rules! messages {
    ($($name:ident = $text:literal;)*) => {$(
        #[doc = concat!("`", $text, "`")]
        pub const $name: &str = $text;
    )*};
}

// Field errors.
messages! {
    REQUIRED = "Fill this in";
    NUMBER_NEEDED = "Enter a number";
    NOT_WHOLE = "Enter a whole number";
    AT_LEAST = "Enter {} or more";
    AT_MOST = "Enter {} or less";
    MORE_THAN = "Enter more than {}";
    LESS_THAN = "Enter less than {}";
    TOO_MANY_DECIMALS = "Enter at most {} decimal places";
    TOO_SHORT = "Enter at least {} characters";
    TOO_LONG = "Enter at most {} characters";
    DATE_NEEDED = "Enter a date";
    NOT_A_CHOICE = "Choose one of {}";
    INVALID_VALUE = "This value is not valid: {detail}";
    ARGUMENT_MISSING = "this is required, and must be {detail}";
    ARGUMENT_OF_WRONG_TYPE = "this must be {detail}";
    ARGUMENT_OUT_OF_BOUNDS = "this is {detail}";
}

// Any call.
messages! {
    SERVER_BUSY = "The server is busy. Try again.";
    SERVER_FAILED = "The {detail} failed inside the server. The server's log has the cause.";
    SERVER_STOPPED = "The {detail} was stopped {detail}. Some of its work may be done.";
    LOGIN_NEEDED = "The {detail} needs a login.";
    SCOPE_NEEDED = "The token lacks a scope.";
    PERMISSION_NEEDED = "This user lacks a role or a permission that the {detail} needs.";
}

// Uploads and downloads.
messages! {
    BAD_FILE_NAME = "A file's name must be one line of up to {} characters, without slashes. Rename the file.";
    FILE_OVER_LIMIT = "{} has {} bytes, and the most allowed is {}. Send a smaller file.";
    PARTS_MISSING = "Parts of {} are missing. Send it again.";
    UPLOAD_DAMAGED = "{} was damaged on its way. Send it again.";
    TOO_MANY_UPLOADS = "The server is receiving too many files. Try again when another has arrived, or in 10 minutes.";
    STILL_STORING = "The file has arrived, and may still be being stored. Look before you send it again.";
    FILE_CHANGED = "{} has changed during its download. Download it again.";
}

// Tasks and jobs.
messages! {
    TASK_CANCELLED = "The task was cancelled.";
    TASK_EXPIRED = "The task has expired.";
    TASK_ABANDONED = "The server that ran the task has stopped. Some of its work may be done.";
    TOO_MANY_TASKS = "Too many long calls are under way. Try again when one has ended.";
    TASK_STORE_FULL = "The server keeps too many tasks. Try again later.";
    JOB_PANICKED = "The work stopped unexpectedly: {detail}";
    JOB_UNAVAILABLE = "The work cannot be done here: {detail}";
}

// Live documents.
messages! {
    DOCUMENT_NOT_LOADED = "The document has not loaded yet.";
    DOCUMENT_UNREADABLE = "This view cannot read the document. Open it again.";
    DOCUMENT_MISSING = "There is no {detail} with this id. It may be mistyped or another user's, or have been removed after {detail} without use.";
    DOCUMENT_BUSY = "The document cannot be read just now. Try again.";
    DOCUMENT_STORE_FULL = "The server has no room for more of this user's documents. Remove something from a {detail}.";
    TOO_MANY_EDITS = "Too many requests: a {detail} takes {} batches of edits a minute. Wait.";
    SERVER_UPDATED = "The server has been updated. Ask to see the {detail} again.";
    SERVER_UPDATING = "The server is being updated.";
    EDITS_OUTDATED = "The server was updated, and could not take the edits that were still unsaved.";
    EDIT_UNREADABLE = "The server cannot read this edit.";
    UNDO_TOO_OLD = "That change is too far back to be undone or redone.";
    ALREADY_UNDONE = "That change has been undone already.";
    ALREADY_REDONE = "That change has been redone already.";
    UNDO_BLOCKED = "That cannot be undone, since a later change needs it. {}";
}

/// Replaces the placeholders of `pattern` with `values`, in order. `{0}` to `{9}` take the value at that index.
///
/// ```
/// use mcp_widget_protocol::messages::{AT_LEAST, fill};
///
/// assert_eq!(fill(AT_LEAST, &["3"]), "Enter 3 or more");
/// assert_eq!(fill("{1} before {0}", &["a", "b"]), "b before a");
/// ```
pub fn fill(mut pattern: &str, values: &[&str]) -> String {
    let mut filled = String::new();
    let mut count = 0;
    while let Some((before, position, after)) = split_at_placeholder(pattern) {
        filled += before;
        filled += values.get(position.unwrap_or(count)).unwrap_or(&"");
        count += 1;
        pattern = after;
    }
    filled + pattern
}

/// Reverses [`fill`]: returns the values that turn `pattern` into `text`, or `None` if `text` does not match.
pub fn values_in<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut values = Vec::new();
    let Some((start, _, mut pattern)) = split_at_placeholder(pattern) else {
        return (pattern == text).then_some(values);
    };
    let mut rest = text.strip_prefix(start)?;
    while let Some((between, _, after)) = split_at_placeholder(pattern) {
        let (value, after_value) = rest.split_once(between)?;
        values.push(value);
        rest = after_value;
        pattern = after;
    }
    values.push(rest.strip_suffix(pattern)?);
    Some(values)
}

/// The text before the first placeholder, the position that it names, and the text after it.
fn split_at_placeholder(pattern: &str) -> Option<(&str, Option<usize>, &str)> {
    pattern.match_indices('{').find_map(|(at, _)| {
        let (name, after) = pattern[at + 1..].split_once('}')?;
        let position = match name.as_bytes() {
            b"" | b"detail" => None,
            [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
            _ => return None,
        };
        Some((&pattern[..at], position, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_back_out_of_a_message_and_braces_in_them_stay_text() {
        let values = ["{1} a.txt", "7", "5"];
        let text = fill(FILE_OVER_LIMIT, &values);
        assert_eq!(text, "{1} a.txt has 7 bytes, and the most allowed is 5. Send a smaller file.");
        assert_eq!(values_in(FILE_OVER_LIMIT, &text), Some(values.into()));
        assert_eq!(values_in(AT_LEAST, "Enter 3 or less"), None);
        assert_eq!(values_in(REQUIRED, "Fill this in, please"), None);
        assert_eq!(fill("{x} {} {}", &["a"]), "{x} a ");
    }
}
