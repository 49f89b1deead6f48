//! A diff viewer, in which the user can accept or reject each change.

mod layout;
mod scroll_position;
mod view;

pub use mcp_widget_diff::{Choice, Comparison, Hunk};
pub use view::*;
