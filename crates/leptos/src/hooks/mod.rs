//! Hooks: the `App` as signals. Each releases what it holds when its component is removed.

mod lifecycle;
mod query_cache;
mod use_app;
mod use_call;
mod use_host;
#[cfg(feature = "jobs")]
mod use_job;
mod use_model_context;
mod use_pages;
mod use_query;
mod use_requests;
mod use_saved_text;
mod use_task;
mod use_tool;
mod use_upload;
mod use_view_state;
mod use_watch;
mod user_action;

pub use lifecycle::*;
pub use use_app::*;
pub use use_call::*;
pub use use_host::*;
#[cfg(feature = "jobs")]
pub use use_job::*;
pub use use_model_context::*;
pub use use_pages::*;
pub use use_query::*;
pub use use_requests::*;
pub(crate) use use_saved_text::use_saved_text;
pub(crate) use use_saved_text::{SavedText, TextScope};
pub use use_task::*;
pub use use_tool::*;
pub use use_upload::*;
pub use use_view_state::*;
pub(crate) use use_watch::hold;
pub use use_watch::use_watch;
