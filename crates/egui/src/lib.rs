//! Write the widget of an [MCP App](https://github.com/modelcontextprotocol/ext-apps) with [egui].
//!
//! This crate runs your interface on a canvas, in the host's theme and at the size that the host allows. It handles text
//! input and the clipboard, opens links through the host, and leaves the mouse wheel to the chat unless your interface
//! scrolls. Everything else, such as the tool's result, queries and actions, comes from [`mcp_widget::App`].
//!
//! ```no_run
//! use mcp_widget_egui::{Surface, View, egui, widget};
//!
//! struct Counter(u32);
//!
//! impl View for Counter {
//!     fn ui(&mut self, ui: &mut egui::Ui) {
//!         if ui.button(format!("Pressed {} times", self.0)).clicked() {
//!             self.0 += 1;
//!         }
//!     }
//! }
//!
//! widget!(|_: &Surface| Counter(0));
//! ```
//!
//! A screen reader can read the text that is on the canvas, but cannot tell a button from a label or operate either.
//!
//! # Cargo features
//!
//! | Feature | What it adds |
//! |---|---|
//! | `testing` | The `testing` module, which mounts a view on a mock host for `wasm-pack test` |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod fonts;
mod input;
mod mount;
mod notices;
mod output;
mod page;
mod painter;
mod runner;
mod surface;
#[cfg(feature = "testing")]
pub mod testing;
mod text_layer;
mod theme;
mod view;

pub use egui;
pub use mcp_widget;
pub use mount::{Mounted, mount};
pub use surface::Surface;
pub use view::View;
#[doc(hidden)]
pub use {mount::start as __start, wasm_bindgen as __wasm_bindgen};
