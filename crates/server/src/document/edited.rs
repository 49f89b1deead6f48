//! Tells the model the outcome of its edits, and what the user has changed meanwhile.

use std::fmt;

use mcp_widget_data::document::{Log, UserChange};
use mcp_widget_protocol::Document;

const MAX_LISTED_CHANGES: usize = 50;
const MAX_LISTED_BYTES: usize = 8000;

/// The outcome of a batch of edits to a document.
///
/// Its `Display` text is written for the model, so pass it to [`Reply::text`](crate::Reply::text).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "its text tells the model what the user has changed, and no later result repeats that"]
pub struct Edited {
    /// How many edits were applied.
    pub count: usize,
    /// A description of what the user has changed since the model last read the document, or `None` if nothing.
    pub user_changes: Option<String>,
}

impl fmt::Display for Edited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.count == 1 { "edit" } else { "edits" };
        let changes = self.user_changes.as_deref().unwrap_or("The user has changed nothing since you last looked.");
        write!(f, "Applied {} {noun}. {changes}", self.count)
    }
}

/// Edits are listed as JSON, which the model knows from writing them, and in which the user's text stays quoted.
pub(super) fn describe_user_changes<D: Document>(log: &Log<D>, seen: u64) -> Option<String> {
    let changes = log.user_changes(seen);
    let mut lines = Vec::new();
    let mut bytes = 0;
    for change in changes.iter().rev().take(MAX_LISTED_CHANGES) {
        let line = match change {
            UserChange::Made(edit) => serde_json::to_string(edit).ok()?,
            UserChange::Undid(edit) => format!("Undid {}", serde_json::to_string(edit).ok()?),
        };
        bytes += line.len();
        if bytes > MAX_LISTED_BYTES {
            break;
        }
        lines.insert(0, line);
    }
    let list = lines.join("\n");
    if seen < log.base().1 || lines.len() < changes.len() {
        let latest = if lines.is_empty() { String::new() } else { format!(" The latest edits are:\n{list}") };
        return Some(format!("The user has changed more than can be listed, so read the {} again.{latest}", D::KIND));
    }
    (!lines.is_empty()).then(|| format!("Since you last looked, the user has made these edits:\n{list}"))
}
