//! The trip's current values, which are the model's arguments until the user edits them.

use leptos::prelude::*;
use mcp_widget_leptos::protocol::{JsonObject, Value};
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use widget_contracts::trips::TripRequest;

use crate::places::locate;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Draft {
    edited: Option<Fields>,
    booked: Option<(TripRequest, String)>,
    /// Whether a request has been sent whose outcome is not known.
    #[serde(default)]
    awaits_reply: bool,
}

impl ViewState for Draft {
    const KEY: &str = "draft";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fields {
    pub destination: String,
    pub start: String,
    pub end: String,
    pub travelers: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Trip {
    draft: RwSignal<Draft>,
    arguments: Signal<JsonObject>,
    was_booked_here: StoredValue<bool>,
}

impl Trip {
    pub fn new(draft: RwSignal<Draft>, arguments: Signal<JsonObject>) -> Self {
        Self { draft, arguments, was_booked_here: StoredValue::new(false) }
    }

    fn given_text(self, name: &str) -> String {
        self.arguments.read().get(name).and_then(Value::as_str).unwrap_or_default().into()
    }

    /// Reads a numeric argument. It accepts a string too, since some clients send every argument as one.
    fn given_number(self, name: &str) -> Option<f64> {
        match self.arguments.read().get(name)? {
            Value::String(text) => js_sys::JSON::parse(text).ok()?.as_f64(),
            other => other.as_f64(),
        }
    }

    pub fn fields(self) -> Fields {
        self.draft.read().edited.clone().unwrap_or_else(|| Fields {
            destination: self.given_text("destination"),
            start: self.given_text("start"),
            end: self.given_text("end"),
            travelers: self.given_number("travelers").or(Some(1.0)),
        })
    }

    pub fn bind<T: Clone + Send + Sync>(self, field: fn(&mut Fields) -> &mut T) -> Bind<T> {
        let edit = move |value| {
            let mut fields = self.fields();
            *field(&mut fields) = value;
            self.draft.write().edited = Some(fields);
        };
        Bind::new(move || field(&mut self.fields()).clone(), edit)
    }

    pub fn marker(self) -> Option<Marker> {
        let destination = self.booked().map_or_else(|| self.fields().destination, |(request, _)| request.destination);
        let given = self.given_number("latitude").zip(self.given_number("longitude"));
        let given = given.filter(|_| destination == self.given_text("destination"));
        let position = given.map(|(latitude, longitude)| Position { latitude, longitude });
        Some(Marker::new(position.or_else(|| locate(&destination))?, destination))
    }

    /// What was booked, and its reference.
    pub fn booked(self) -> Option<(TripRequest, String)> {
        self.draft.read().booked.clone()
    }

    /// False for a booking from saved state.
    pub fn was_booked_here(self) -> bool {
        self.was_booked_here.get_value()
    }

    pub fn set_booked(self, request: TripRequest, booking_id: String, is_news: bool) {
        self.was_booked_here.set_value(is_news);
        self.draft.write().booked = Some((request, booking_id));
        self.set_awaits_reply(false);
    }

    pub fn awaits_reply(self) -> bool {
        self.draft.read().awaits_reply
    }

    pub fn set_awaits_reply(self, awaits_reply: bool) {
        self.draft.write().awaits_reply = awaits_reply;
    }
}
