//! Wire types of [MCP Apps](https://github.com/modelcontextprotocol/ext-apps), and the [`Tool`] contract that a server
//! and its widget share. The crate does no I/O and compiles for native targets and for WebAssembly.
//!
//! Hosts omit fields, send `null` and invent values, so wire types decode loosely: a field that does not fit reads as
//! absent, and a list or map keeps the entries that do fit. An absent field is never encoded as `null`. A tool's own
//! input and output are decoded strictly, with [`decode`].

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
pub use field_error::*;
pub use finite::non_finite_field;
pub use manifest::*;
pub use meta::*;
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
