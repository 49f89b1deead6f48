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

pub mod actions;
mod components;
mod density;
mod focus;
mod fold;
mod format;
mod hooks;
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
pub mod words;

pub use components::*;
pub use format::{Format, use_format};
pub use hooks::*;
pub use actions::*;
pub use model_context::*;
pub use queries::*;
pub use tool_calls::*;
pub use mcp_widget::{LocalFile, UnreadableFile, UploadError};
pub use mcp_widget::protocol::method::ModelContext;
pub use mcp_widget::{
    App, ChatGpt, ChatGptFile, Connection, ContentBlock, DisplayMode, Empty, Error as CallError, Host, HostContext,
    Options, Silence, Theme, Tool, ToolResult, ToolState, ToolTaskState, ViewState, Watch, asset, code_block, protocol,
    quoted,
};
#[cfg(feature = "jobs")]
pub use mcp_widget::{Job, JobError, Place};
pub use mount::mount;
#[doc(hidden)]
pub use wasm_bindgen as __wasm_bindgen;
