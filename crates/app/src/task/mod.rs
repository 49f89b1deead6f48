//! Follows a task: a long tool call that outlives the widget, and that a remounted widget picks up again.

pub(crate) mod poller;
mod report;
pub(crate) mod state;

pub use state::ToolTaskState;
