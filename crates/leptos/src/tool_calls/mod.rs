//! The [actions](crate::actions) that call the server's tools.
//!
//! Their writes are sent in order, invalidate the widget's [queries](crate::queries), and never fail silently.

mod failure_notice;
mod use_call_tool;
mod use_download;
mod use_task;
mod use_upload;

pub use mcp_widget::{FileReader, LocalFile, ReadError, ToolTaskState, UnreadableFile, UploadError};
pub use use_call_tool::*;
pub use use_download::*;
pub use use_task::*;
pub use use_upload::*;
