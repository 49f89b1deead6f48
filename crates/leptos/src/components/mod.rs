//! Components that take on the host's look.

pub(crate) mod actions;
mod bind;
mod chart;
mod children;
mod customize;
mod diff;
mod dom;
mod draft;
mod element;
mod fit;
mod forms;
pub(crate) mod icon;
mod map;
mod measure;
mod overlays;
mod picker;
mod preview;
mod rows;
mod search_box;
mod shell;
mod state_scope;
mod table;
mod text;
mod viewport;

pub use actions::*;
pub use bind::Bind;
pub use chart::*;
pub use customize::ElementRef;
pub use diff::*;
pub use forms::*;
pub use map::*;
pub use overlays::*;
pub use picker::*;
pub use preview::*;
pub use shell::*;
pub use state_scope::*;
pub use table::*;
pub use text::Text;

/// What every component is made with.
pub(crate) mod parts {
    pub(crate) use leptos::prelude::*;
    pub(crate) use web_sys::{Event, KeyboardEvent, MouseEvent, PointerEvent};

    pub(crate) use super::actions::{button, icon_button, single_icon_button};
    pub(crate) use super::dom::*;
    pub(crate) use super::element::*;
    pub(crate) use super::icon::{self, icon};
    pub(crate) use super::measure::use_size;
    pub(crate) use crate::reactive::{Cached, Stored, effect};
    pub(crate) use crate::style::use_style;
    pub(crate) use crate::{Bind, ElementRef, Text, Tone, Variant, use_format, words};
}
