//! Write the widget of an [MCP App](https://github.com/modelcontextprotocol/ext-apps) in Rust.
//!
//! A widget is an interactive page that a chat host shows in a sandboxed iframe when a tool runs. This crate provides
//! [`App`], the widget's typed, async connection to that host. It needs no UI framework. Use it directly with `web-sys`
//! or a framework of your choice. With Leptos, use `mcp-widget-leptos`, which adds hooks and components.
//! With egui, use `mcp-widget-egui`.
//!
//! This widget shows the result of the tool that opened it:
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
//! # Main types
//!
//! 1. [`Tool`] is the contract that the widget shares with its server: a tool's name, input and output.
//! 2. [`App`] is the connection to the host. Start with [`App::connect`].
//! 3. [`Watch`] holds state from the host, such as the [`ToolState`] or the [`HostContext`]. A subscriber gets the
//!    current value first, so it cannot be too late. Dropping its [`Subscription`] unsubscribes it.
//! 4. [`Call`] is one request to the host, such as [`App::call`] or [`App::send_message`]. It waits for the
//!    handshake, and fails with an [`Error`].
//! 5. [`Query`] reads from the server through a cache, and keeps the output up to date.
//! 6. [`Action`] sends writes in order and invalidates queries. It also runs tasks, uploads, downloads and jobs.
//! 7. [`ViewState`] is state that survives when the host remounts the widget.
//! 8. [`LiveDocument`] is state on the server that the model and the user edit together.
//! 9. [`OpenedFile`] is the file that the user has opened the widget with, and [`DeepLink`] a place inside the widget.
//! 10. [`FileReader`] reads any range of a large file, on the server or on the user's device.
//!
//! The [`words`] module translates the texts that a widget shows.
//!
//! # Cargo features
//!
//! No feature is enabled by default.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `tools` | `App::offer`, with which the widget offers its own tools to the model |
//! | `canvas` | `App::canvas`, for a `<canvas>` that follows the screen and the host's theme |
//! | `jobs` | `App::job`, which runs heavy work in a web worker, on the server or in slices on the page |
//! | `testing` | The `testing` module, a mock host for `wasm-pack test` |

#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod action;
mod app;
mod bridge;
mod call;
#[cfg(feature = "canvas")]
pub mod canvas;
mod chatgpt;
mod chatgpt_output;
mod data;
mod deep_link;
mod display_mode;
mod document;
mod error;
mod event_loop;
mod failure;
mod handshake;
mod inbound;
#[cfg(feature = "jobs")]
mod job;
mod json;
mod listeners;
mod loader;
mod local_file;
mod logger;
mod modalities;
mod notifications;
#[cfg(feature = "tools")]
mod offer;
#[cfg(feature = "tools")]
mod offered;
mod openai;
mod opened_file;
mod options;
mod page;
mod parent;
mod picture;
mod quote;
mod random;
mod reader;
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
pub use deep_link::DeepLink;
pub use document::{DocumentState, DocumentStatus, LiveDocument};
pub use error::Error;
#[doc(hidden)]
pub use event_loop::next_task;
#[cfg(feature = "jobs")]
pub use job::JobCall;
pub use json::from_json;
pub use loader::{asset, asset_bytes};
pub use local_file::{LocalFile, UnreadableFile, file_uri};
#[cfg(feature = "jobs")]
pub use mcp_widget_job::{Job, JobError, Place};
pub use mcp_widget_protocol as protocol;
pub use mcp_widget_protocol::{
    ContentBlock, Decimal, DisplayMode, Document, Empty, HostContext, Theme, Tool, ToolResult,
};
#[cfg(feature = "tools")]
pub use offer::OfferReply;
pub use opened_file::{FileState, FileStatus, OpenedFile};
pub use options::Options;
pub use picture::{PictureError, to_png};
pub use quote::{code_block, quoted};
pub use reader::{FileReader, ReadError};
pub use registry::Subscription;
pub use session::{Connection, Host};
pub use task::ToolTaskState;
pub use tool::{Silence, ToolState};
pub use view_state::{Saved, ViewState};
pub use watch::Watch;
