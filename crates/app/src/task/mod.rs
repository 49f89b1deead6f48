//! Follows a long call that goes on when the widget is gone, and that the next mounting picks up.

pub(crate) mod poller;
mod report;
pub(crate) mod state;

pub use state::ToolTaskState;
