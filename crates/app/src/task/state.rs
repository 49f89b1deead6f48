use mcp_widget_protocol::Progress;

use crate::Error;

/// The state of a [`ToolTask`](crate::ToolTask).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ToolTaskState<O> {
    /// No task has been started.
    Idle,
    /// The task is running. The value is its latest progress, once the server has confirmed that it runs.
    Running(Option<Progress>),
    /// The task has finished with this output.
    Done(O),
    /// The task has failed, or the server was unreachable for a minute. In the second case, it may still be running.
    Failed(Error),
    /// The task was cancelled, and has stopped.
    Cancelled,
}
