//! UI components that follow the host's theme, grouped by purpose, and the property types that they share.
//!
//! For accessibility, the components support the keyboard and set their own ARIA roles and states.
#![doc(alias = "a11y", alias = "accessibility")]

pub mod actions;
mod bind;
pub mod chart;
mod children;
pub mod content;
mod customize;
pub mod diff;
mod dom;
mod draft;
mod element;
mod fit;
pub mod forms;
pub(crate) mod icon;
pub mod map;
mod measure;
pub mod overlays;
pub mod picker;
mod rows;
mod search_box;
pub mod shell;
mod state_scope;
pub mod table;
mod text;
mod viewport;

pub use bind::Bind;
pub use customize::ElementRef;
pub use state_scope::{StateScope, StateScopeProps, Transient, TransientProps};
pub use text::Text;

/// The prelude for the components' own code.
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
    pub(crate) use crate::words::use_word;
    pub(crate) use crate::{Bind, ElementRef, Text, Tone, Variant, use_format, words};
}
