use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::trips::{BookTrip, FindBooking, FoundBooking, MAX_TRAVELERS, TripPlan, TripRequest};

use crate::draft::{Fields, Trip};

/// `request_id` is `None` while the model is still filling in the form.
#[component]
pub fn TripForm(trip: Trip, request_id: Signal<Option<String>>) -> impl IntoView {
    let book = use_call_tool(BookTrip).on_settled(move |request, outcome| match outcome {
        Ok(booking) => trip.set_booked(request.clone(), booking.booking_id.clone(), true),
        Err(error) => trip.set_awaits_reply(matches!(error, CallError::Unknown { .. })),
    });
    // The server says what has become of the request. A reply may be lost, and some hosts keep no view state.
    let lookup = use_query(FindBooking, move || {
        let request_id = request_id.get().filter(|_| !book.pending().get())?;
        Some(TripPlan { request_id })
    });
    Effect::new(move || {
        if let Some(FoundBooking { trip: Some(request), booking_id, is_booked }) = lookup.get() {
            book.clear();
            trip.set_booked(request, booking_id, is_booked && untrack(|| trip.awaits_reply()));
        }
    });
    let disabled = Signal::derive(move || request_id.read().is_none());
    let submit = move || {
        let (Fields { destination, start, end, travelers }, Some(request_id)) = (trip.fields(), request_id.get())
        else {
            return;
        };
        let travelers = travelers.unwrap_or_default() as u32;
        trip.set_awaits_reply(true);
        book.send(TripRequest { destination: destination.trim().into(), start, end, travelers, request_id });
    };
    view! {
        <Form
            submit="Book"
            on_submit=submit
            busy=Signal::derive(move || disabled.get() || book.pending().get())
            error=book.error()
        >
            <Stack column_width=284>
                <Stack column_width=136>
                    <TextField label="Destination" name="destination" value=trip.bind(|it| &mut it.destination) required=true disabled />
                    <NumberField
                        label="Travelers"
                        name="travelers"
                        value=trip.bind(|it| &mut it.travelers)
                        min=1.0
                        max=MAX_TRAVELERS.into()
                        whole=true
                        required=true
                        disabled
                    />
                </Stack>
                <Stack column_width=136>
                    <DateField label="First day" name="start" value=trip.bind(|it| &mut it.start) from_today=true required=true disabled />
                    <DateField label="Last day" name="end" value=trip.bind(|it| &mut it.end) required=true disabled />
                </Stack>
            </Stack>
        </Form>
    }
}
