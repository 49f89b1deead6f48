//! The server side of an MCP App: typed tools, and the widgets that show their results.
//!
//! Use this crate in the binary that a chat host connects to. It serves MCP over streamable HTTP or stdio, to clients
//! of MCP 2026-07-28 and to those that use the older `initialize` handshake.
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
//! # A tour
//!
//! 1. A [`Tool`] is the contract that the server shares with its widget: a name, an input type and an output type.
//! 2. [`Server`] is the builder. [`Server::tool`] adds a tool, and [`Server::widget_tool`] with [`include_widget!`]
//!    adds one whose result a widget shows. A server can also have a [`Prompt`] or a [`Resource`].
//! 3. A [`Handler`] is an async function that takes the input and a [`Context`]. It returns the output, or a [`Reply`]
//!    that adds text for the model, or a [`ToolError`].
//! 4. [`Context`] holds your state and the caller's [`Identity`]. It also reports progress, and asks the user
//!    questions (elicitation).
//! 5. [`Server::serve_http`] and [`Server::serve_stdio`] run the server. [`Server::router`] returns an axum router.
//! 6. A [`Verifier`] authenticates callers, and a [`RateLimit`] limits their requests.
//! 7. [`Uploads`] and [`Downloads`] transfer files in parts, and a [`TaskStore`] holds long-running calls.
//! 8. The [`testing`] module calls the server from a test, without a socket.
//!
//! # Cargo features
//!
//! No feature is on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `documents` | `Server::documents`: live documents that the model and the user edit together. Turns on `sql`. |
//! | `jobs` | `Server::job`, which runs a widget's heavy work in a child process |
//! | `oauth` | `Server::oauth`, which checks OAuth bearer tokens as JWTs or by introspection |
//! | `rmcp` | `RmcpApps`, which adds widgets to a server that is written on rmcp 3. It exposes rmcp's types. |
//! | `sql` | `SqlStore`, which keeps tasks and uploads in SQLite or PostgreSQL. It needs Rust 1.94. |

#![cfg_attr(docsrs, feature(doc_cfg))]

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
pub use transfer::range::read_range;
pub use transfer::upload::{MemoryUploadStore, UploadStore, UploadedFile, Uploads};
#[cfg(feature = "oauth")]
pub use transport::http::{OAuth, OAuthVerifier};
pub use transport::http::{RateLimit, serve};
