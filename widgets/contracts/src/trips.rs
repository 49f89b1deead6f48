//! Planning and booking a trip.

use mcp_widget_protocol::{Hints, ModelReads, Tool, Visibility};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most people on one booking.
pub const MAX_TRAVELERS: u32 = 12;

/// Opens the form.
pub struct PlanTrip;

impl Tool for PlanTrip {
    const NAME: &str = "plan_trip";
    const TITLE: Option<&str> = Some("Plan a trip");
    const DESCRIPTION: &str =
        "Show the user a form in which to complete and book a trip. Fill in what is known. Nothing is booked yet.";
    const HINTS: Hints = Hints::READ_ONLY;
    const MODEL_READS: ModelReads = ModelReads::TextAnd(&["request_id"]);
    type Input = TripIdea;
    type Output = TripPlan;
}

/// Books a trip. Both the form and the model call it.
pub struct BookTrip;

impl Tool for BookTrip {
    const NAME: &str = "book_trip";
    const TITLE: Option<&str> = Some("Book a trip");
    const DESCRIPTION: &str = "Store a booking in the demo's database. Repeating a call books nothing more.";
    const HINTS: Hints = Hints::ADDITIVE.idempotent();
    type Input = TripRequest;
    type Output = Booking;
}

/// Cancels a booking, once the user has confirmed.
pub struct CancelTrip;

impl Tool for CancelTrip {
    const NAME: &str = "cancel_trip";
    const TITLE: Option<&str> = Some("Cancel a trip");
    const DESCRIPTION: &str = "Delete a booking. The user is asked to confirm first.";
    const HINTS: Hints = Hints::DESTRUCTIVE.idempotent();
    type Input = Booking;
    type Output = Booking;
}

/// Lets a remounted form check whether its booking has been cancelled since.
pub struct CheckBooking;

impl Tool for CheckBooking {
    const NAME: &str = "check_booking";
    const TITLE: Option<&str> = Some("Check a booking");
    const DESCRIPTION: &str = "Find out whether a booking still stands.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = Booking;
    type Output = BookingStatus;
}

/// Lets a form that has lost the server's reply or its view state find out whether its request made a booking.
pub struct FindBooking;

impl Tool for FindBooking {
    const NAME: &str = "find_booking";
    const TITLE: Option<&str> = Some("Find a booking");
    const DESCRIPTION: &str = "Find the booking that a request has made, if any.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = TripPlan;
    type Output = FoundBooking;
}

/// What is known of a trip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TripIdea {
    /// A city or region.
    #[schemars(example = &"Lisbon")]
    pub destination: String,
    /// The first day, as YYYY-MM-DD.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The last day, as YYYY-MM-DD.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<String>,
    /// How many people travel.
    #[schemars(example = 2)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub travelers: Option<u32>,
    /// The destination's latitude in degrees, for the map.
    #[schemars(range(min = -90, max = 90))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latitude: Option<f64>,
    /// The destination's longitude in degrees, for the map.
    #[schemars(range(min = -180, max = 180))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longitude: Option<f64>,
}

/// A trip that can be booked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TripPlan {
    /// The `request_id` with which to book it.
    pub request_id: String,
}

/// A trip to book.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TripRequest {
    /// A city or region.
    pub destination: String,
    /// The first day, as YYYY-MM-DD.
    pub start: String,
    /// The last day, as YYYY-MM-DD.
    pub end: String,
    /// How many people travel.
    #[schemars(range(min = 1, max = MAX_TRAVELERS))]
    pub travelers: u32,
    /// Names this booking, so that a second try cannot book twice. Use the one from `plan_trip`, or a new UUID.
    pub request_id: String,
}

/// A trip that is booked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Booking {
    /// Its reference.
    pub booking_id: String,
}

/// Whether a booking stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BookingStatus {
    /// False once it is cancelled.
    pub is_booked: bool,
}

/// What a request has booked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FoundBooking {
    /// The trip. It is absent if the request has booked nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trip: Option<TripRequest>,
    /// The booking's reference.
    pub booking_id: String,
    /// Whether the booking still stands.
    pub is_booked: bool,
}

impl TripRequest {
    /// What the model is told once the trip is booked.
    pub fn outcome(&self, booking_id: &str) -> String {
        let Self { destination, start, end, travelers, .. } = self;
        format!("Booking {booking_id} is confirmed: {destination}, {start} to {end}, travelers: {travelers}.")
    }
}
