//! A trip that has been booked, and may have been cancelled since.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::trips::{Booking, CheckBooking, TripRequest};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Checking,
    Booked,
    Cancelled,
    Unknown,
}

/// Shows a booking. A new booking is known to be valid. One from saved state is checked with the server.
pub fn confirmation(request: TripRequest, booking_id: String, is_new: bool) -> AnyView {
    let format = use_format();
    let unchecked = (!is_new).then(|| Booking { booking_id: booking_id.clone() });
    let check = use_query(CheckBooking, move || unchecked.clone());
    let status = move || match check.get() {
        Some(found) if found.is_booked => Status::Booked,
        Some(_) => Status::Cancelled,
        None if is_new => Status::Booked,
        None if check.is_loading() => Status::Checking,
        None => Status::Unknown,
    };
    // A booking that is restored from saved state must not be attached to the user's next message.
    let news = is_new.then(|| {
        let destination = quoted(&request.destination);
        ModelContext::from(TripRequest { destination, ..request.clone() }.outcome(&booking_id))
    });
    // The host may still have the model context that says the trip is booked. An empty context clears it.
    use_model_context(move || if status() == Status::Cancelled { Some(ModelContext::default()) } else { news.clone() });

    let TripRequest { destination, start, end, travelers, .. } = request;
    let alert = move || {
        let (tone, title, note) = match status() {
            Status::Checking => (Tone::Neutral, "Checking", ""),
            Status::Booked => (Tone::Success, "Booked", ""),
            Status::Cancelled => (Tone::Warning, "Cancelled", ""),
            Status::Unknown => (Tone::Neutral, "Booked earlier", "\nWhether it still stands could not be checked."),
        };
        let text = format!("Reference {booking_id}{note}");
        view! { <Alert tone title=format!("{title}: {destination}")>{text}</Alert> }
    };
    view! {
        {alert}
        // A date is longer than the number that a `Stat` is sized for.
        <div style="--font-heading-xl-size: 18px">
            <Stack column_width=136>
                <Stat label="First day" value=move || format.day(&start) />
                <Stat label="Last day" value=move || format.day(&end) />
                <Stat label="Travelers" value=move || format.number(travelers.into()) />
            </Stack>
        </div>
    }
    .into_any()
}
