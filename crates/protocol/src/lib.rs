//! The [`Tool`] contract that a server and its widget share, and the wire types of
//! [MCP Apps](https://github.com/modelcontextprotocol/ext-apps).
//!
//! Depend on this crate from the crate that defines your tools. It does no I/O, and compiles both natively and for
//! WebAssembly, so the server and the widget are checked against the same types.
//!
//! ```
//! use mcp_widget_protocol::{Empty, Hints, Tool};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! pub struct Stock {
//!     pub count: u32,
//! }
//!
//! pub struct ShowStock;
//!
//! impl Tool for ShowStock {
//!     const NAME: &str = "show_stock";
//!     const DESCRIPTION: &str = "Show how many items are in stock.";
//!     const HINTS: Hints = Hints::READ_ONLY;
//!     type Input = Empty;
//!     type Output = Stock;
//! }
//! ```
//!
//! # A tour
//!
//! 1. [`Tool`] describes a tool. [`Hints`], [`Visibility`] and [`ModelReads`] are its main options.
//! 2. [`UploadStep`] and [`DownloadStep`] are the inputs of tools that transfer files.
//! 3. [`Document`] describes state that the model and the user edit together.
//! 4. [`ToolResult`] and [`ContentBlock`] are what a tool returns on the wire.
//! 5. [`HostContext`] and [`HostCapabilities`] are what a host tells a widget. [`Manifest`] has a widget's settings.
//! 6. [`method`] lists the bridge's JSON-RPC methods, [`limits`] the hosts' size limits, and [`messages`] the texts
//!    that a widget can translate.
//!
//! # Lenient decoding
//!
//! Hosts omit fields, send `null` and invent values, so the wire types decode leniently. An invalid field reads as
//! absent, and a list or a map keeps its valid entries. An absent field is never encoded as `null`. A tool's own input
//! and output are decoded strictly, with [`decode`].
//!
//! # Cargo features
//!
//! | Feature | Adds |
//! |---|---|
//! | `schema` | `ToolDefinition::of` and `input_schema`, which describe a tool with JSON Schema. Off by default. |

#![cfg_attr(docsrs, feature(doc_cfg))]

#[macro_use]
mod wire;

mod audience;
mod capabilities;
mod content;
mod context;
mod decode;
mod definition;
mod document;
#[doc(hidden)]
pub mod document_sync;
mod download;
mod entrypoint;
mod field_error;
mod finite;
#[doc(hidden)]
pub mod handshake;
pub mod limits;
mod manifest;
pub mod messages;
mod meta;
pub mod method;
#[cfg(feature = "schema")]
mod nullable;
#[doc(hidden)]
pub mod openai;
pub mod parts;
mod range;
mod resource;
mod result;
pub mod sampling;
#[cfg(feature = "schema")]
mod schema;
#[doc(hidden)]
pub mod schema_rules;
pub mod spreadsheet;
mod string_enum;
#[doc(hidden)]
pub mod task;
#[doc(hidden)]
pub mod text_arguments;
mod tool;
mod upload;

pub use audience::*;
pub use capabilities::*;
pub use content::*;
pub use context::*;
pub use decode::*;
pub use definition::*;
pub use document::*;
pub use download::*;
pub use entrypoint::*;
pub use field_error::*;
pub use finite::non_finite_field;
pub use manifest::*;
pub use meta::*;
pub use range::*;
pub use resource::*;
pub use result::*;
/// An exact decimal number of up to 28 digits, for money. It is a string in JSON, and is read from a number too.
pub use rust_decimal::Decimal;
#[cfg(feature = "schema")]
pub use schema::input_schema;
pub use serde_json::Value;
pub use string_enum::UnknownVariant;
pub use tool::*;
pub use upload::*;

/// A JSON object.
pub type JsonObject = serde_json::Map<String, Value>;

/// The version of the bridge between host and widget.
pub const BRIDGE_VERSION: &str = "2026-01-26";

/// The key under which clients and servers declare MCP Apps in `capabilities.extensions`.
pub const EXTENSION_ID: &str = "io.modelcontextprotocol/ui";

/// The MIME type of a widget's HTML.
pub const MIME_TYPE: &str = "text/html;profile=mcp-app";
