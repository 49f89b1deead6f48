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

mod assets;
mod binaryen;
mod bindgen;
mod bridge;
mod build_script;
mod cache;
mod compile;
mod draft;
mod engine;
mod error;
mod esbuild;
mod features;
mod files;
mod fonts;
mod function_order;
mod link;
mod loader;
mod notices;
mod npm;
mod npm_imports;
mod opt_level;
mod outer_cargo;
mod page;
mod pipeline;
mod process;
mod settings;
mod skeleton;
mod stand_in;
mod streams;
mod styles;
mod tailwind;
mod toolchain;
mod workers;
mod workspace;

pub use build_script::widgets;
pub use error::Error;
pub use pipeline::{Built, Overrides, Weight};
pub use settings::{Bridge, Engine};
pub use workspace::Workspace;

/// For the other crates of this project. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::esbuild::bundle_page_script;
    pub use crate::npm::Packages;
    pub use crate::stand_in::{DEV_VARIABLE, PAGES_VARIABLE, write_stand_ins};
}
