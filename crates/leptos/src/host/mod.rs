//! Hooks that expose the host's context, and the tool call that opened the widget, as signals.
//!
//! Each hook unsubscribes when its component is removed.

mod lifecycle;
mod use_app;
mod use_host;
mod use_tool;
mod use_watch;

pub use lifecycle::*;
#[cfg(feature = "tools")]
pub use mcp_widget::OfferReply;
pub use mcp_widget::{
    App, ChatGpt, ChatGptFile, Connection, DeepLink, DisplayMode, Host, HostContext, Options, Silence, Theme,
    ToolResult, ToolState, Watch,
};
pub use use_app::*;
pub use use_host::*;
pub use use_tool::*;
pub use use_watch::use_watch;
