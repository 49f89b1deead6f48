//! State that survives when the host mounts the widget again.

mod keep_text;
mod use_saved_text;
mod use_view_state;

pub(crate) use keep_text::keep_text;
pub use mcp_widget::ViewState;
pub(crate) use use_saved_text::{SavedText, TextScope, use_saved_text};
pub use use_view_state::*;
