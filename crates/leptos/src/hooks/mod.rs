//! Hooks: the `App` as signals. Each releases what it holds when its component is removed.

mod keep_text;
mod lifecycle;
mod use_app;
mod use_host;
mod use_saved_text;
mod use_tool;
mod use_view_state;
mod use_watch;

pub(crate) use keep_text::keep_text;
pub use lifecycle::*;
pub use use_app::*;
pub use use_host::*;
pub(crate) use use_saved_text::use_saved_text;
pub use use_tool::*;
pub use use_view_state::*;
pub(crate) use crate::reactive::hold;
pub use use_watch::use_watch;
