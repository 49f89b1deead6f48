use std::borrow::Cow;
use std::cell::OnceCell;

use leptos::prelude::*;
use leptos::reactive::graph::Observer;
use wasm_bindgen::prelude::*;

use super::Timestamp;
use crate::{AppRef, use_time_zone};

#[wasm_bindgen(module = "/js/intl.js")]
extern "C" {
    type Offsets;
    #[wasm_bindgen(js_name = offsetsIn)]
    fn offsets_in(zone: Option<&str>) -> Offsets;
    #[wasm_bindgen(method)]
    fn at(this: &Offsets, millis: f64) -> i32;
}

const MINUTE: f64 = 60_000.0;

/// A time zone. One that is not named, or that the browser does not know, is the browser's own.
pub(crate) struct Zone {
    name: Option<String>,
    /// The offsets are loaded on first use, because that makes the browser load its time zone tables.
    offsets: OnceCell<Offsets>,
}

impl Zone {
    pub fn new(name: Option<String>) -> Self {
        Self { name, offsets: OnceCell::new() }
    }

    /// The host's zone, for code that is not given one. In a memo or an effect, it is tracked.
    pub fn current() -> Self {
        Self::new(match use_context::<AppRef>() {
            Some(_) if Observer::get().is_some() => use_time_zone().get(),
            Some(app) => app.context().with(|context| context.time_zone.clone()),
            None => None,
        })
    }

    /// Returns the zone's UTC offset at a given time, in milliseconds.
    pub fn offset_at(&self, millis: f64) -> f64 {
        // A native test has no browser.
        if !cfg!(target_arch = "wasm32") {
            return 0.0;
        }
        f64::from(self.offsets.get_or_init(|| offsets_in(self.name.as_deref())).at(millis)) * MINUTE
    }

    /// Converts a wall-clock time in this zone, given as if it were UTC, to milliseconds since 1970.
    pub fn moment_on_clock(&self, on_clock: f64) -> f64 {
        on_clock - self.offset_at(on_clock - self.offset_at(on_clock))
    }

    /// Converts a timestamp to milliseconds since 1970. A timestamp with no offset is read in this zone.
    pub fn moment(&self, stamp: Timestamp<'_>) -> f64 {
        match stamp.offset {
            Some(offset) => stamp.clock_millis() - offset as f64 * MINUTE,
            None => self.moment_on_clock(stamp.clock_millis()),
        }
    }

    /// A timestamp that has an offset, as this zone's clocks show it. Other text is returned as it is.
    pub fn localize<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some(stamp @ Timestamp { offset: Some(offset), .. }) = Timestamp::parse(text) else { return text.into() };
        let own_offset = (self.offset_at(self.moment(stamp)) / MINUTE) as i64;
        Timestamp { clock: stamp.clock - offset + own_offset, ..stamp }.write_clock().into()
    }
}
