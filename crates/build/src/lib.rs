//! Builds a widget crate into one self-contained HTML file.
//!
//! Call [`widgets`] from the `build.rs` of the server, and embed the result with `mcp_widget_server::include_widget!`:
//!
//! ```no_run
//! fn main() -> Result<(), mcp_widget_build::Error> {
//!     mcp_widget_build::widgets(["contact-picker"])
//! }
//! ```
//!
//! It needs rustup, and Node with npm. Each widget's settings stand in `[package.metadata.mcp-widget]` of its own
//! `Cargo.toml`. Outside a build script, use [`Workspace::build`].

#![allow(clippy::needless_doctest_main)]

mod build_script;
mod config;
mod error;
mod page;
mod pipeline;
mod system;
mod tools;
mod wasm;

pub use build_script::widgets;
pub use config::settings::{Bridge, Engine};
pub use config::workspace::Workspace;
pub use error::Error;
pub use pipeline::{Built, Overrides, Weight};

/// For the other crates of this project. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::build_script::stand_in::{DEV_VARIABLE, PAGES_VARIABLE, write_stand_ins};
    pub use crate::tools::esbuild::bundle_page_script;
    pub use crate::tools::npm::Packages;
}
