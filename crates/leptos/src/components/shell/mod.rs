//! What frames and labels content.

mod alert;
mod skeleton;
mod tone;
mod tool_view;

pub use alert::*;
pub use skeleton::*;
pub use tone::*;
pub use tool_view::*;
