//! Keeps the model told of what the user sees and does.

mod tell_chat;
mod use_model_context;
mod user_action;

pub use use_model_context::*;
