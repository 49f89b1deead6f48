//! Two versions of a text, and a choice for each change.

mod layout;
mod scroll_position;
mod view;

pub use mcp_widget_diff::{Choice, Comparison, Hunk};
pub use view::*;
