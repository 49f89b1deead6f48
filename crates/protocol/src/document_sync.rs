//! How a view follows and edits a [`Document`](crate::Document) through a host that knows only tool calls.
//!
//! Edits and documents are sent as JSON inside strings, which no host rewrites and a server can forward undecoded.

use serde::{Deserialize, Serialize};

/// The name of the tool that takes a [`Wait`] is this prefix followed by the document's kind.
pub const WAIT_TOOL_PREFIX: &str = "mcp_widget_wait_";

/// The name of the tool that takes a [`Save`] is this prefix followed by the document's kind.
pub const SAVE_TOOL_PREFIX: &str = "mcp_widget_save_";

/// Asks for what has happened to a document, and waits if nothing has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wait {
    /// The document's handle.
    pub document: String,
    /// The version of the document's type that the view was built with.
    pub format: u32,
    /// The revision that the view has. Without it, the server sends a snapshot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    /// The revision of a snapshot that the view is receiving.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<u64>,
    /// How many characters of that snapshot the view has.
    #[serde(default)]
    pub offset: u32,
    /// The longest that the server may wait, in milliseconds.
    #[serde(default)]
    pub wait_ms: u32,
    /// The names of the requests that the view can answer.
    #[serde(default)]
    pub can_answer: Vec<String>,
    /// The ids of the latest requests that the view has been given.
    #[serde(default)]
    pub received: Vec<String>,
    /// Answers to requests. A call that brings any returns at once, with nothing.
    #[serde(default)]
    pub answers: Vec<Answer>,
}

/// Brings the user's edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Save {
    /// The document's handle.
    pub document: String,
    /// The version of the document's type that the view was built with.
    pub format: u32,
    /// The revision that the view has.
    pub after: u64,
    /// Batches of edits as JSON, the oldest first. The server skips those that it has seen.
    pub batches: Vec<String>,
}

/// The output of both tools.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Update {
    /// The entries of the document's log that follow the view's revision, as JSON.
    pub entries: Vec<String>,
    /// Whether the log cannot bring the view up to date, so that it must ask for a snapshot.
    #[serde(default)]
    pub needs_snapshot: bool,
    /// A part of a snapshot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<SnapshotPart>,
    /// Something that the server asks of the view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<Request>,
    /// How long the server has held the call, in milliseconds.
    #[serde(default)]
    pub waited_ms: u32,
    /// Why this view cannot have the document. Trying again would not help.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unavailable: Option<String>,
}

/// As much of a snapshot's JSON as fits in a result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SnapshotPart {
    /// The snapshot's revision.
    pub revision: u64,
    /// How many characters come before this part.
    pub offset: u32,
    /// The characters.
    pub text: String,
    /// Whether the snapshot ends here.
    pub is_last: bool,
}

/// A request from the server to a view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Request {
    /// What the answer must repeat.
    pub id: String,
    /// What is asked for.
    pub name: String,
    /// Its input, as JSON.
    pub input: String,
}

/// A view's answer to a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answer {
    /// The request's id.
    pub id: String,
    /// JSON: an object with the output as `Ok`, or with a reason as `Err`.
    pub outcome: String,
}
