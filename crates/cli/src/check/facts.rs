//! What survey.js has seen. A server's own replies stay as JSON, since they may be wrong in any way.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub unreachable: Option<String>,
    /// Absent for a file.
    pub capabilities: Option<Value>,
    pub tools: Vec<Value>,
    pub resources: Vec<Value>,
    pub widgets: Vec<Widget>,
    pub calls: Vec<Call>,
    pub sightings: Vec<Sighting>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Widget {
    pub uri: String,
    pub contents: Value,
    pub error: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Call {
    pub tool: String,
    pub result: Value,
    pub error: Option<String>,
}

/// One widget in one profile.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sighting {
    pub uri: String,
    pub profile: String,
    pub has_result: bool,
    pub screenshot: String,
    /// Why the host would not mount it.
    pub refusal: Option<String>,
    pub initialized: bool,
    pub engine: Option<String>,
    pub height: Option<f64>,
    pub is_blank: bool,
    /// What a widget of ours says when it has stopped.
    pub failure: Option<String>,
    pub errors: Vec<String>,
    pub violations: Vec<Violation>,
}

#[derive(Serialize, Deserialize)]
pub struct Violation {
    pub directive: String,
    pub blocked: String,
    pub remedy: String,
}
