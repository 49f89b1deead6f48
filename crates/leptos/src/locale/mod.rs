//! Reads and writes numbers, money, dates and times, and sorts text, in the host's locale.
//!
//! The fields, the table and its filter all use this module. It calls the browser's `Intl` through JavaScript, so a
//! widget contains no locale data.

mod collation;
mod days;
mod money;
mod numbers;
mod timestamp;
mod zone;

pub(crate) use days::day_at_start;
use leptos::prelude::*;
use leptos::reactive::graph::Observer;
pub(crate) use money::MoneyNotation;
pub(crate) use numbers::{Symbols, plain};
pub(crate) use timestamp::{Timestamp, day_number};
use wasm_bindgen::prelude::*;
pub(crate) use zone::Zone;

use crate::{AppRef, use_locale, use_time_zone};

#[wasm_bindgen(module = "/js/intl.js")]
extern "C" {
    fn canonical(locale: Option<&str>) -> Option<String>;
    #[wasm_bindgen(js_name = numberSymbols)]
    fn number_symbols(locale: Option<&str>) -> String;
}

/// A tag that the browser knows, or `None` for the browser's own locale.
#[derive(Clone, PartialEq)]
pub(crate) struct Locale(Option<String>);

impl Locale {
    pub fn new(tag: Option<&str>) -> Self {
        Self(canonical(tag.map(|tag| tag.replace('_', "-")).as_deref()))
    }

    /// The host's locale, for code that is not given one. In a memo or an effect, it is tracked.
    pub fn current() -> Self {
        let tag = match use_context::<AppRef>() {
            Some(_) if Observer::get().is_some() => use_locale().get(),
            Some(app) => app.context().with(|context| context.locale.clone()),
            // `App` keeps the locale in the `lang` attribute.
            None => gloo_utils::document_element().get_attribute("lang"),
        };
        Self::new(tag.as_deref())
    }

    fn tag(&self) -> Option<&str> {
        self.0.as_deref()
    }

    pub fn symbols(&self) -> Symbols {
        Symbols::new(&number_symbols(self.tag()))
    }
}

/// Makes the current memo run again when the host's locale or time zone changes.
pub(crate) fn track_locale_and_zone() {
    if use_context::<AppRef>().is_some() {
        use_locale().track();
        use_time_zone().track();
    }
}
