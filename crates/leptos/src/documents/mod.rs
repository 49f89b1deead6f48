//! Live documents: state on the server that the model and the user edit together.

mod notice;
mod use_document;

pub use mcp_widget::protocol::{Png, TakePicture, ViewRequest};
pub use mcp_widget::{Document, DocumentStatus, PictureError, to_png};
pub use use_document::{DocumentHandle, use_document};
