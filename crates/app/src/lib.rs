//! The widget's side of an [MCP App](https://github.com/modelcontextprotocol/ext-apps): a typed, async [`App`] that
//! speaks with the host. It needs no UI framework; `mcp-widget-leptos` builds on it.
//!
//! ```no_run
//! use mcp_widget::{App, Empty, Tool, ToolState};
//!
//! struct Greet;
//! impl Tool for Greet {
//!     const NAME: &str = "greet";
//!     const DESCRIPTION: &str = "Greet the user.";
//!     type Input = Empty;
//!     type Output = Greeting;
//! }
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Greeting {
//!     text: String,
//! }
//!
//! # fn show(_: &str) {}
//! let app = App::connect();
//! app.tool(Greet)
//!     .subscribe(|state| {
//!         if let ToolState::Ready(greeting) = state {
//!             show(&greeting.text);
//!         }
//!     })
//!     .forget();
//! ```
//!
//! What the host sends is state, held in a [`Watch`], so a late subscriber misses nothing. What the widget asks for is
//! a [`Call`], which waits for the handshake. Over calls, a [`Query`] keeps what is read up to date, and an [`Action`]
//! sends writes in order. A [`LiveDocument`] is state that the model and the user edit together.

pub mod action;
mod app;
mod bridge;
mod call;
mod chatgpt;
mod chatgpt_output;
mod data;
mod document;
mod error;
mod failure;
mod handshake;
mod inbound;
#[cfg(feature = "jobs")]
mod job;
mod json;
mod loader;
mod local_file;
mod logger;
mod modalities;
#[cfg(feature = "tools")]
mod offer;
#[cfg(feature = "tools")]
mod offered;
mod openai;
mod options;
mod page;
mod parent;
mod picture;
mod quote;
mod random;
mod registry;
mod reply;
mod requests;
mod session;
mod supersede;
mod task;
#[cfg(feature = "testing")]
pub mod testing;
mod time;
mod tool;
mod transport;
mod view_state;
mod watch;
#[cfg(feature = "tools")]
mod webmcp;
pub mod words;

pub use action::{Action, ActionStatus, ToolTask, UploadError};
pub use app::App;
pub use call::Call;
pub use chatgpt::{ChatGpt, ChatGptFile};
pub use data::{Pager, Query, QueryState, WriteFailure};
pub use document::{DocumentState, DocumentStatus, LiveDocument};
pub use error::Error;
#[cfg(feature = "jobs")]
pub use job::JobCall;
pub use json::from_json;
pub use loader::asset;
pub use local_file::{LocalFile, UnreadableFile, file_uri};
#[cfg(feature = "jobs")]
pub use mcp_widget_job::{Job, JobError, Place};
pub use mcp_widget_protocol as protocol;
pub use mcp_widget_protocol::{
    ContentBlock, Decimal, DisplayMode, Document, Empty, HostContext, Theme, Tool, ToolResult,
};
#[cfg(feature = "tools")]
pub use offer::OfferReply;
pub use options::Options;
pub use picture::{PictureError, to_png};
pub use quote::{code_block, quoted};
pub use registry::Subscription;
pub use session::{Connection, Host};
pub use task::ToolTaskState;
pub use tool::{Silence, ToolState};
pub use view_state::{Saved, ViewState};
pub use watch::Watch;
