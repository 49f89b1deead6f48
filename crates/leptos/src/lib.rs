//! Write an MCP App with [Leptos](https://leptos.dev): mount it with [`widget!`], read the host through hooks, and
//! build the view from components that take on the host's look.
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
//! The glob import brings in all of these modules' items.
//!
//! | Module | What it is for |
//! |---|---|
//! | [`host`] | The host's context, and the tool call that the widget was shown for |
//! | [`queries`] | Reading from the server, through one cache |
//! | [`tool_calls`] | Writing to the server: calls, tasks, uploads and downloads |
//! | [`actions`] | The handle that those share, requests to the host, and jobs |
//! | [`documents`] | State that the model and the user edit together |
//! | [`model_context`] | Telling the model what the user sees and does |
//! | [`view_state`] | State that survives a remount |
//! | [`components`] | Cards, forms, tables, pickers, charts and the rest |
//! | [`words`] | Translation. Its items are not in the glob import. |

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
pub mod queries;
mod reactive;
mod style;
#[cfg(feature = "testing")]
pub mod testing;
pub mod tool_calls;
pub mod view_state;
pub mod words;

pub use format::{Format, use_format};
pub use mcp_widget::{Decimal, Empty, Error as CallError, Tool, asset, protocol};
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
    queries::*,
    tool_calls::*,
    view_state::*,
};
