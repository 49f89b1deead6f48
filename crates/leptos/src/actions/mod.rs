//! The [`WidgetAction`] handle, and the hooks for host requests and jobs.
//!
//! The hooks that call the server's tools are in [`tool_calls`](crate::tool_calls).

mod handle;
mod host_requests;
#[cfg(feature = "jobs")]
mod use_job;

pub use handle::*;
pub use host_requests::*;
pub use mcp_widget::ContentBlock;
#[cfg(feature = "jobs")]
pub use mcp_widget::{Job, JobError, Place};
#[cfg(feature = "jobs")]
pub use use_job::*;
