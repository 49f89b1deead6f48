//! Hooks that keep the model informed of what the user sees and does.

mod tell_chat;
mod use_model_context;
mod user_action;

pub use mcp_widget::protocol::method::ModelContext;
pub use mcp_widget::{code_block, quoted};
pub use use_model_context::*;
