//! How a widget follows a task through a host that knows only tool calls.

use crate::{ContentBlock, Progress};

/// The key in a tool's `_meta` that is `true` if the tool runs as a task when a widget asks for that.
pub const LONG_RUNNING_META: &str = "mcp-widget/long-running";

/// The argument with which a widget chooses the id of the task that its call starts. The call still waits for the end.
pub const TASK_ARGUMENT: &str = "_task";

/// The tool that returns a task's status. It takes the task's `id`, and `ask` to put its open question to the user.
pub const GET_TASK_TOOL: &str = "mcp_widget_get_task";

/// The tool that cancels the task of an `id`. It answers as [`GET_TASK_TOOL`] does.
pub const CANCEL_TASK_TOOL: &str = "mcp_widget_cancel_task";

/// The server has no such task for this caller.
pub const UNKNOWN: &str = "unknown";
/// The task has not ended.
pub const RUNNING: &str = "running";
/// The task waits for the answer to a question.
pub const ASKING: &str = "asking";
/// The task has stopped because it was cancelled.
pub const CANCELLED: &str = "cancelled";
/// The rest of the result is the task's own, which may be a failure.
pub const ENDED: &str = "ended";

wire! {
    /// A task's status, sent as JSON text in the last block of those tools' results, where no host strips it.
    ///
    /// A result without this block means that the lookup failed, and says nothing about the task.
    pub struct TaskReport {
        /// One of [`UNKNOWN`], [`RUNNING`], [`ASKING`], [`CANCELLED`] and [`ENDED`].
        pub task_status: String,
        /// The task's latest progress.
        pub progress: Option<Progress>,
    }
}

impl TaskReport {
    /// Returns the content block that carries a report.
    pub fn block(status: &str, progress: Option<Progress>) -> ContentBlock {
        let report = Self { task_status: status.into(), progress };
        serde_json::to_string(&report).unwrap_or_default().into()
    }
}
