//! Builds a Rust widget crate into one self-contained HTML file.
//!
//! Add this crate to the `[build-dependencies]` of your server, and call [`widgets`] from its `build.rs`. The server
//! then embeds each widget with `mcp_widget_server::include_widget!`.
//!
//! ```no_run
//! fn main() -> Result<(), mcp_widget_build::Error> {
//!     mcp_widget_build::widgets(["contact-picker"])
//! }
//! ```
//!
//! A build needs rustup, and Node with npm. Each widget's settings are in the `[package.metadata.mcp-widget]` table of
//! its own `Cargo.toml`.
//!
//! # A tour
//!
//! 1. [`widgets`] is all that a build script needs.
//! 2. [`Workspace`] builds a widget from any other program, with [`Workspace::build`] or [`Workspace::draft`].
//! 3. [`Overrides`] replaces settings such as the [`Bridge`] and the [`Engine`] for one build.
//! 4. [`Built`] holds the HTML, its warnings and the [`Weight`] of each part.
//! 5. [`Error`] names the cause of a failure, and its fix.
//!
//! The crate has no Cargo features.

#![allow(clippy::needless_doctest_main)]

mod advice;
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
    pub use crate::pipeline::draft::Draft;
    pub use crate::tools::cargo::run_cargo;
    pub use crate::tools::esbuild::bundle_page_script;
    pub use crate::tools::npm::Packages;
}
