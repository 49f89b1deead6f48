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

mod access;
mod arguments;
mod ask;
mod audience;
mod audit;
mod call;
mod catalog;
mod compatibility;
mod completion;
mod context;
#[cfg(feature = "documents")]
mod document;
mod download;
mod error;
mod extensions;
mod fair;
mod handler;
mod hash;
mod http;
mod id_finder;
mod identity;
#[cfg(feature = "jobs")]
mod job;
mod limits;
mod metadata;
mod owner;
mod pages;
mod prompt;
mod reply;
mod request;
mod resource;
#[cfg(feature = "rmcp")]
mod rmcp_apps;
mod runner;
mod server;
mod service;
mod settings;
mod shutdown;
#[cfg(feature = "sql")]
mod sql;
mod stdio;
mod stop;
mod target;
mod task;
pub mod testing;
mod text;
mod tool_error;
mod upload;
mod verifier;
mod widget;
mod wire;
mod withheld;

pub use completion::Typed;
pub use context::Context;
#[cfg(feature = "documents")]
pub use document::{Documents, Edited, StoredDocument};
pub use download::{DownloadFile, Downloads};
pub use error::Error;
pub use fair::{FairPermit, FairSemaphore};
pub use handler::Handler;
#[cfg(feature = "oauth")]
pub use http::{OAuth, OAuthVerifier};
pub use http::{RateLimit, serve};
pub use identity::Identity;
pub use mcp_widget_protocol as protocol;
pub use mcp_widget_protocol::{Document, Empty, Hints, ModelReads, Tool, Visibility};
pub use prompt::{Messages, Prompt};
pub use reply::Reply;
pub use resource::{Contents, Resource};
#[cfg(feature = "rmcp")]
pub use rmcp_apps::RmcpApps;
pub use server::Server;
#[cfg(feature = "sql")]
pub use sql::{SqlPool, SqlStore};
pub use task::{MemoryTaskStore, TaskStore};
pub use tool_error::{OrInternal, ToolError};
pub use upload::{MemoryUploadStore, UploadStore, UploadedFile, Uploads};
pub use verifier::{Credentials, Denial, Verifier};
pub use widget::Widget;
