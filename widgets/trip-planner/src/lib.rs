//! A form for a trip, which starts with what the model knows and books through the server.

mod draft;
mod form;
mod places;

use draft::{Draft, Trip};
use form::TripForm;
use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::trips::{PlanTrip, TripRequest};

widget!(TripPlanner);

/// The whole widget.
#[component]
pub fn TripPlanner() -> impl IntoView {
    let (call, trip) = (use_tool(PlanTrip), Trip::new(use_view_state::<Draft>(), use_partial_input()));
    use_model_context(move || trip.booked().map(|(request, booking_id)| request.outcome(&booking_id)));

    // The form is there while the arguments stream, and stays the same one when the result comes.
    let has_form = Memo::new(move |_| call.read().is_pending() || call.read().ready().is_some());
    let request_id = Signal::derive(move || Some(call.read().ready()?.request_id.clone()));
    move || if has_form.get() { planner(trip, request_id) } else { notice() }
}

fn notice() -> AnyView {
    view! { <ToolView tool=PlanTrip children=drop /> }.into_any()
}

fn planner(trip: Trip, request_id: Signal<Option<String>>) -> AnyView {
    let (mode, booked) = (use_display_mode(), Memo::new(move |_| trip.booked()));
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
                height=Signal::derive(move || if mode.get() == DisplayMode::Inline { 152 } else { 400 })
            />
            {move || match booked.get() {
                Some((request, booking_id)) => confirmation(request, booking_id),
                None => view! { <TripForm trip request_id /> }.into_any(),
            }}
        </Card>
    }
    .into_any()
}

fn confirmation(TripRequest { destination, start, end, travelers, .. }: TripRequest, booking_id: String) -> AnyView {
    let format = use_format();
    view! {
        <Alert tone=Tone::Success title=format!("Booked: {destination}")>{format!("Reference {booking_id}")}</Alert>
        <Stack column_width=136>
            <Stat label="First day" value=move || format.day(&start) />
            <Stat label="Last day" value=move || format.day(&end) />
            <Stat label="Travelers" value=move || format.number(travelers.into()) />
        </Stack>
    }
    .into_any()
}
