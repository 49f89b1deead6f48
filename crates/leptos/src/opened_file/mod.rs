//! The file that the user has opened the widget with, through a file entrypoint.

mod notice;
mod use_opened_file;

pub use mcp_widget::FileStatus;
pub use use_opened_file::{OpenedFileHandle, use_opened_file};
