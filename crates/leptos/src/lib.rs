//! Write the widget of an [MCP App](https://github.com/modelcontextprotocol/ext-apps) with
//! [Leptos](https://leptos.dev).
//!
//! A widget is an interactive page that a chat host shows in a sandboxed iframe when a tool runs. This crate wraps
//! `mcp-widget` in hooks, and adds components that follow the host's theme. Most widgets should start here.
//!
//! This widget shows a tool's result, and lets the user ask the model about it:
//!
//! ```no_run
//! use leptos::prelude::*;
//! use mcp_widget_leptos::*;
//! # #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! # struct Forecast { summary: String }
//! # struct GetForecast;
//! # impl Tool for GetForecast {
//! #     const NAME: &str = "get_forecast";
//! #     const DESCRIPTION: &str = "";
//! #     type Input = Empty;
//! #     type Output = Forecast;
//! # }
//!
//! #[component]
//! fn Weather() -> impl IntoView {
//!     let ask = use_send_message();
//!     view! {
//!         <ToolView tool=GetForecast let:forecast>
//!             <p>{forecast.summary}</p>
//!             <button on:click=move |_| ask.send("What should I wear?")>"Ask"</button>
//!         </ToolView>
//!     }
//! }
//!
//! widget!(Weather);
//! ```
//!
//! # Modules
//!
//! `use mcp_widget_leptos::*` imports the items of these modules.
//!
//! | Module | What it is for |
//! |---|---|
//! | [`host`] | The host's context, and the tool call that opened the widget |
//! | [`queries`] | Reading from the server, through one cache |
//! | [`tool_calls`] | Writing to the server: calls, tasks, uploads and downloads |
//! | [`actions`] | The handle that those hooks return, host requests, and jobs |
//! | [`documents`] | State that the model and the user edit together |
//! | [`opened_file`] | The file that the user has opened the widget with |
//! | [`model_context`] | Telling the model what the user sees and does |
//! | [`view_state`] | State that survives a remount |
//! | [`components`] | Cards, forms, tables, pickers, charts and the rest |
//! | [`words`] | Translation. Its items are not in the glob import. |
//!
//! # Main items
//!
//! 1. [`widget!`] connects to the host and mounts your root component.
//! 2. [`Tool`] is the contract that the widget shares with its server: a tool's name, input and output.
//! 3. [`ToolView`] shows the result of the tool call that opened the widget. [`use_tool`] returns the same as a signal.
//! 4. [`Card`], [`Button`], [`Form`], [`Table`], [`Picker`] and [`Chart`] are the usual parts of a view.
//! 5. [`use_query`] reads from the server through a cache, and returns a [`ToolQuery`].
//! 6. [`use_call_tool`] writes to the server, and returns a [`WidgetAction`] with the status as signals.
//! 7. [`use_send_message`] and [`use_model_context`] tell the model what the user does.
//! 8. [`use_view_state`] keeps your own state when the host remounts the widget.
//! 9. [`use_app`] returns the underlying [`App`], for anything that has no hook.
//!
//! # Cargo features
//!
//! No feature is enabled by default.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `tools` | `use_offer`, with which the widget offers its own tools to the model |
//! | `canvas` | The `Canvas` component, to draw with a 2D context, WebGL or `plotters` |
//! | `jobs` | `use_job`, which runs heavy work in a web worker, on the server or in slices on the page |
//! | `testing` | The `testing` module, a mock host and DOM helpers for `wasm-pack test` |

#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod actions;
pub mod components;
mod density;
pub mod documents;
mod focus;
mod fold;
mod format;
pub mod host;
mod locale;
mod minify;
pub mod model_context;
mod mount;
pub mod opened_file;
pub mod queries;
mod reactive;
mod style;
#[cfg(feature = "testing")]
pub mod testing;
pub mod tool_calls;
pub mod view_state;
pub mod words;

pub use format::{Format, use_format};
#[cfg(feature = "canvas")]
pub use mcp_widget::canvas;
pub use mcp_widget::{Decimal, Empty, Error as CallError, Tool, asset, asset_bytes, protocol};
pub use mount::mount;
#[doc(hidden)]
pub use wasm_bindgen as __wasm_bindgen;

// With these, `use mcp_widget_leptos::*` brings in everything.
#[doc(no_inline)]
pub use self::{
    actions::*,
    components::{
        Bind, ElementRef, StateScope, StateScopeProps, Text, Transient, TransientProps, actions::*, chart::*,
        content::*, diff::*, forms::*, map::*, overlays::*, picker::*, shell::*, table::*,
    },
    documents::*,
    host::*,
    model_context::*,
    opened_file::*,
    queries::*,
    tool_calls::*,
    view_state::*,
};
