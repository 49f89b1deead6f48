//! A form for a trip, which starts with what the model knows and books through the server.

mod booking;
mod draft;
mod form;
mod places;

use draft::{Draft, Trip};
use form::TripForm;
use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::trips::PlanTrip;

widget!(TripPlanner);

/// The whole widget.
#[component]
pub fn TripPlanner() -> impl IntoView {
    let call = use_tool(PlanTrip);
    let trip = Trip::new(use_view_state::<Draft>(), use_partial_input());

    // The form is shown while the arguments stream, and is not recreated when the result arrives.
    let has_form = Memo::new(move |_| call.read().is_pending() || call.read().ready().is_some());
    let request_id = Signal::derive(move || Some(call.read().ready()?.request_id.clone()));
    move || if has_form.get() { planner(trip, request_id) } else { notice() }
}

fn notice() -> AnyView {
    view! { <ToolView tool=PlanTrip children=drop /> }.into_any()
}

fn planner(trip: Trip, request_id: Signal<Option<String>>) -> AnyView {
    let mode = use_display_mode();
    let booked = Memo::new(move |_| trip.booked());
    let marker = Memo::new(move |_| trip.marker());
    let land = Shapes::from_geojson(include_str!("land.geojson")).unwrap_or_default();
    view! {
        <Card
            title=move || if booked.read().is_some() { "Your trip" } else { "Plan a trip" }
            actions=|| view! { <Toolbar fullscreen=true /> }
        >
            <Map
                label="Map of the destination"
                shapes=land
                markers=Signal::derive(move || Vec::from_iter(marker.get()))
                height=Signal::derive(move || if mode.get() == DisplayMode::Fullscreen { 400 } else { 152 })
            />
            {move || match booked.get() {
                Some((request, booking_id)) => untrack(|| booking::confirmation(request, booking_id, trip.was_booked_here())),
                None => view! { <TripForm trip request_id /> }.into_any(),
            }}
        </Card>
    }
    .into_any()
}
