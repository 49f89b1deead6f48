use serde::{Deserialize, Serialize};

use crate::{ContentBlock, JsonObject, Value};

/// The key in a result's `_meta` under which `mcp-widget-server` names the tool, for hosts that send no `toolInfo`.
pub const TOOL_NAME_META: &str = "mcp-widget/tool";

/// The key in a result's `_meta` that holds a unique id of the call. A widget stores its view state under that id.
pub const CALL_ID_META: &str = "mcp-widget/call";

wire! {
    /// The result of a tool call, as it is sent on the wire.
    #[doc(alias = "CallToolResult")]
    pub struct ToolResult {
        /// The result for the model, and for clients without Apps.
        pub content: Vec<ContentBlock>,
        /// The tool's typed output.
        pub structured_content: Option<Value>,
        /// Whether the tool failed; `content` then says why.
        pub is_error: Option<bool>,
        /// Data for the widget alone. Some hosts strip or replace it.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// A progress report of a call.
    pub struct Progress {
        /// The work done so far.
        pub progress: f64,
        /// The total amount of work, in the same unit, if it is known.
        pub total: Option<f64>,
        /// A description of the current step.
        pub message: Option<String>,
    }
}

/// The severity of a log message, as in syslog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LogLevel {
    /// Detail for debugging.
    Debug,
    /// A normal event.
    #[default]
    Info,
    /// A normal event that stands out.
    Notice,
    /// Something may be wrong.
    Warning,
    /// Something failed.
    Error,
    /// A whole part failed.
    Critical,
    /// Someone must act now.
    Alert,
    /// Nothing works.
    Emergency,
}

impl ToolResult {
    /// Returns the text blocks, joined by line breaks.
    pub fn text(&self) -> String {
        self.content.iter().filter_map(ContentBlock::as_text).collect::<Vec<_>>().join("\n")
    }
}
