//! What frames and labels content.

mod alert;
mod card;
mod skeleton;
mod tone;
mod tool_view;
mod toolbar;

pub use alert::*;
pub use card::*;
pub use skeleton::*;
pub use tone::*;
pub use tool_view::*;
pub use toolbar::*;
