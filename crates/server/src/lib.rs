//! Serves typed tools and their widgets over MCP: streamable HTTP or stdio, to clients of MCP 2026-07-28 and of the
//! older handshake.
//!
//! ```no_run
//! use mcp_widget_server::{Context, Empty, Server, Tool, ToolError};
//!
//! struct Ping;
//! impl Tool for Ping {
//!     const NAME: &str = "ping";
//!     const DESCRIPTION: &str = "Check that the server runs.";
//!     type Input = Empty;
//!     type Output = Empty;
//! }
//!
//! async fn ping(_: Empty, _: Context) -> Result<Empty, ToolError> {
//!     Ok(Empty {})
//! }
//!
//! # async fn serve() -> Result<(), mcp_widget_server::Error> {
//! Server::new("example", "1.0.0").tool(Ping, ping).serve_http(([127, 0, 0, 1], 3001)).await
//! # }
//! ```
//!
//! [`Server::widget_tool`] with [`include_widget!`] adds a tool whose result a widget shows. [`Server`] also takes
//! prompts, resources and a [`Verifier`], and [`testing`] calls it in a test.

mod arguments;
mod auth;
mod catalog;
mod dispatch;
#[cfg(feature = "documents")]
mod document;
mod elicitation;
mod error;
mod handler;
#[cfg(feature = "jobs")]
mod job;
mod limits;
mod request;
mod server;
mod settings;
#[cfg(feature = "sql")]
mod sql;
mod task;
pub mod testing;
mod transfer;
mod transport;
mod util;

pub use auth::identity::Identity;
pub use auth::verifier::{Credentials, Denial, Verifier};
#[cfg(feature = "documents")]
pub use document::{Documents, Edited, StoredDocument};
pub use error::Error;
pub use handler::completion::Typed;
pub use handler::function::Handler;
pub use handler::prompt::{Messages, Prompt};
pub use handler::reply::Reply;
pub use handler::resource::{Contents, Resource};
pub use handler::tool_error::{OrInternal, ToolError};
pub use handler::widget::Widget;
pub use limits::fair::{FairPermit, FairSemaphore};
pub use mcp_widget_protocol as protocol;
pub use mcp_widget_protocol::{Document, Empty, Hints, ModelReads, Tool, Visibility};
pub use request::context::Context;
pub use server::Server;
#[cfg(feature = "rmcp")]
pub use server::rmcp_apps::RmcpApps;
#[cfg(feature = "sql")]
pub use sql::{SqlPool, SqlStore};
pub use task::{MemoryTaskStore, TaskStore};
pub use transfer::download::{DownloadFile, Downloads};
pub use transfer::upload::{MemoryUploadStore, UploadStore, UploadedFile, Uploads};
#[cfg(feature = "oauth")]
pub use transport::http::{OAuth, OAuthVerifier};
pub use transport::http::{RateLimit, serve};
