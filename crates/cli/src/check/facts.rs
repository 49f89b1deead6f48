//! The facts that survey.js has gathered. A server's own replies stay as JSON, since they may be wrong in any way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Facts {
    pub unreachable: Option<String>,
    /// The server's capabilities, or `None` when a file is checked.
    pub capabilities: Option<Value>,
    pub tools: Vec<Value>,
    pub resources: Vec<Value>,
    pub widgets: Vec<Widget>,
    pub calls: Vec<Call>,
    /// The result of asking for a task that does not exist, if the server has the task tools.
    pub task_probe: Option<Call>,
    pub observations: Vec<Observation>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Widget {
    pub uri: String,
    pub contents: Value,
    pub error: Option<String>,
    /// The error from reading the widget with a different hash in its URI.
    pub old_uri_error: Option<String>,
    /// The parts of a split widget that could be read, in base64 by name.
    pub parts: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Call {
    pub tool: String,
    pub result: Value,
    pub error: Option<String>,
}

/// What was observed when one widget was mounted in one host profile.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Observation {
    pub uri: String,
    pub profile: String,
    pub has_result: bool,
    pub screenshot: String,
    /// Why the host would not mount it.
    pub refusal: Option<String>,
    pub initialized: bool,
    pub engine: Option<String>,
    pub height: Option<f64>,
    /// The profile's limit on the height.
    pub max_height: Option<f64>,
    pub is_blank: bool,
    /// The failure message that a widget built with this SDK shows when it has stopped.
    pub failure: Option<String>,
    pub errors: Vec<String>,
    pub violations: Vec<Violation>,
    /// Whether the widget shows more when the features that it probes for are allowed.
    pub needs_probed: bool,
    pub refused_calls: Vec<RefusedCall>,
    /// Whether the widget has called a tool in a host that forwards no calls.
    pub lacks_server: bool,
    pub missing_data: Option<MissingData>,
    /// Whether the tool's result left the widget as it was, or still waiting.
    pub is_shell: bool,
    /// Whether the widget shows a spinner, a skeleton or a text such as "Loading…".
    pub looks_busy: bool,
    /// Whether a result had data for the widget, and not only text for the model.
    pub has_fields: bool,
    pub contrast: Vec<Contrast>,
    /// The tools that may change something, and that the widget called both at first and after a remount.
    pub repeated_writes: Vec<String>,
    pub repeats_message: bool,
    /// Whether a widget that showed something is blank after a remount, or does not finish the handshake again.
    pub is_gone_after_remount: bool,
}

/// The texts that cannot be read against their background in one theme.
#[derive(Serialize, Deserialize)]
pub struct Contrast {
    pub theme: String,
    /// How many lines of text were measured.
    pub texts: usize,
    pub unreadable: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Violation {
    pub directive: String,
    pub blocked: String,
    pub remedy: String,
    /// Whether the blocked feature is `eval`, WebAssembly or a worker, which a library may only be testing for.
    pub is_probe: bool,
}

/// A widget's call that did not reach the server.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RefusedCall {
    pub name: String,
    pub reason: Reason,
    /// Whether the tool may write, and the widget called it again after a remount.
    #[serde(default)]
    pub is_repeated: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The tool is not read-only, and `--call` does not name it.
    NotNamed,
    NoServer,
    ModelOnly,
    Unknown,
}

impl Reason {
    /// Whether a real host would refuse the call too.
    pub fn holds_in_hosts(self) -> bool {
        matches!(self, Self::ModelOnly | Self::Unknown)
    }
}

/// The fields of the results that the widget shows in another profile, and not in this one.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MissingData {
    pub shown_in: String,
    pub fields: Vec<String>,
}
