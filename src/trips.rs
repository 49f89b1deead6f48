//! The trip planner's tools.

use jiff::civil::Date;
use jiff::tz::Offset;
use mcp_widget_server::{Context, Reply, ToolError};
use uuid::Uuid;
use widget_contracts::trips::{Booking, BookingStatus, FoundBooking, MAX_TRAVELERS, TripIdea, TripPlan, TripRequest};

use crate::database::{Database, lease, on_pool};

const MAX_TEXT_LENGTH: usize = 100;
const MAX_NIGHTS: i32 = 365;

struct Stored {
    booking_id: String,
    trip: TripRequest,
    is_cancelled: bool,
}

pub async fn plan(idea: TripIdea, _: Context<Database>) -> Result<Reply<TripPlan>, ToolError> {
    let request_id = Uuid::new_v4().to_string();
    let destination: String = idea.destination.chars().take(MAX_TEXT_LENGTH).collect();
    let text = format!(
        "A trip to {destination} is being planned, and nothing is booked. If the user sees no form, ask for the first \
         and last day and the number of travelers, then call book_trip with the request_id {request_id}."
    );
    Ok(Reply::new(TripPlan { request_id }).text(text))
}

pub async fn book(trip: TripRequest, context: Context<Database>) -> Result<Reply<Booking>, ToolError> {
    // Today's date in UTC-12, which is the earliest current date anywhere on Earth.
    let today = Offset::constant(-12).to_datetime(jiff::Timestamp::now()).date();
    let database = &*lease(&context).await?;
    let booking_id = store(database, &trip, today).await?;
    let text = trip.outcome(&booking_id);
    Ok(Reply::new(Booking { booking_id }).text(text))
}

pub async fn cancel(booking: Booking, context: Context<Database>) -> Result<Reply<Booking>, ToolError> {
    const CANCEL: &str = "UPDATE bookings SET is_cancelled = TRUE WHERE booking_id = $1";
    let database = &*lease(&context).await?;
    let id = &booking.booking_id;
    let unknown = || ToolError::fields([("booking_id", "There is no such booking")]);
    let (destination, is_cancelled) = status_of(database, id).await?.ok_or_else(unknown)?;
    if !is_cancelled && !context.confirm("cancel", format!("Cancel the trip to {destination}?"))? {
        return Err(ToolError::new("The user keeps the booking."));
    }
    on_pool!(database, |pool| sqlx::query(CANCEL).bind(id).execute(pool).await.map(drop))?;
    Ok(Reply::new(booking).text(format!("The trip to {destination} is cancelled.")))
}

pub async fn check(booking: Booking, context: Context<Database>) -> Result<BookingStatus, ToolError> {
    let database = &*lease(&context).await?;
    let status = status_of(database, &booking.booking_id).await?;
    Ok(BookingStatus { is_booked: status.is_some_and(|(_, is_cancelled)| !is_cancelled) })
}

pub async fn look_up(TripPlan { request_id }: TripPlan, context: Context<Database>) -> Result<FoundBooking, ToolError> {
    let database = &*lease(&context).await?;
    let stored = if is_fit_text(&request_id) { find(database, &request_id).await? } else { None };
    Ok(match stored {
        Some(Stored { booking_id, trip, is_cancelled }) => {
            FoundBooking { trip: Some(trip), booking_id, is_booked: !is_cancelled }
        }
        None => FoundBooking { trip: None, booking_id: String::new(), is_booked: false },
    })
}

/// A booking's destination, and whether it is cancelled.
async fn status_of(database: &Database, booking_id: &str) -> sqlx::Result<Option<(String, bool)>> {
    const SELECT: &str = "SELECT destination, is_cancelled FROM bookings WHERE booking_id = $1";
    if !is_fit_text(booking_id) {
        return Ok(None);
    }
    on_pool!(database, |pool| sqlx::query_as(SELECT).bind(booking_id).fetch_optional(pool).await)
}

async fn store(database: &Database, trip: &TripRequest, today: Date) -> Result<String, ToolError> {
    let problems = problems(trip, today);
    if problems.is_empty() {
        insert_once(database, trip).await?;
    } else if !is_fit_text(&trip.request_id) {
        return Err(ToolError::fields(problems));
    }
    // A retry gets the original booking, even if the trip's first day has passed since.
    match find(database, &trip.request_id).await? {
        Some(Stored { booking_id, is_cancelled: true, .. }) => Err(ToolError::new(format!(
            "This request made the booking {booking_id}, which was cancelled. Plan a new trip to book again."
        ))),
        Some(stored) if stored.trip == *trip => Ok(stored.booking_id),
        Some(Stored { booking_id, trip: stored, .. }) => Err(ToolError::new(format!(
            "This request has already booked other details. {} Plan a new trip to book another.",
            stored.outcome(&booking_id)
        ))),
        None => Err(ToolError::fields(problems)),
    }
}

async fn insert_once(database: &Database, trip: &TripRequest) -> sqlx::Result<()> {
    const INSERT: &str = "INSERT INTO bookings (request_id, booking_id, destination, first_day, last_day, travelers) \
                          VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (request_id) DO NOTHING";
    let random = Uuid::new_v4().as_u128();
    let booking_id = [0, 16, 32].map(|shift| format!("{:04X}", (random >> shift) as u16)).join("-");
    on_pool!(database, |pool| {
        let texts = [&trip.request_id, &booking_id, &trip.destination, &trip.start, &trip.end];
        let insert = texts.into_iter().fold(sqlx::query(INSERT), |insert, text| insert.bind(text));
        insert.bind(i64::from(trip.travelers)).execute(pool).await.map(drop)
    })
}

async fn find(database: &Database, request_id: &str) -> sqlx::Result<Option<Stored>> {
    const SELECT: &str = "SELECT booking_id, destination, first_day, last_day, travelers, is_cancelled FROM bookings \
                          WHERE request_id = $1";
    let row: Option<(_, _, _, _, i64, _)> =
        on_pool!(database, |pool| sqlx::query_as(SELECT).bind(request_id).fetch_optional(pool).await?);
    Ok(row.map(|(booking_id, destination, start, end, travelers, is_cancelled)| {
        let trip = TripRequest { destination, start, end, travelers: travelers as u32, request_id: request_id.into() };
        Stored { booking_id, trip, is_cancelled }
    }))
}

fn is_fit_text(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= MAX_TEXT_LENGTH && !text.contains(char::is_control)
}

fn problems(trip: &TripRequest, today: Date) -> Vec<(&'static str, String)> {
    let mut problems = Vec::new();
    for (field, text) in [("destination", &trip.destination), ("request_id", &trip.request_id)] {
        if !is_fit_text(text) {
            problems.push((field, format!("Enter one line of up to {MAX_TEXT_LENGTH} characters")));
        }
    }
    let [start, end] = [("start", &trip.start), ("end", &trip.end)].map(|(field, text)| {
        let day = text.parse::<Date>().ok().filter(|day| day.to_string() == *text);
        problems.extend(day.is_none().then(|| (field, "Enter a day as YYYY-MM-DD".into())));
        day
    });
    if start.is_some_and(|start| start < today) {
        problems.push(("start", "This day has passed".into()));
    }
    match start.zip(end).map(|(start, end)| (end - start).get_days()) {
        Some(..0) => problems.push(("end", "This is before the first day".into())),
        Some(nights) if nights > MAX_NIGHTS => problems.push(("end", format!("Stay at most {MAX_NIGHTS} nights"))),
        _ => {}
    }
    if !(1..=MAX_TRAVELERS).contains(&trip.travelers) {
        problems.push(("travelers", format!("Enter 1 to {MAX_TRAVELERS}")));
    }
    problems
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::database::open_in;

    const TODAY: Date = date(2030, 5, 1);

    fn trip(start: &str, end: &str) -> TripRequest {
        TripRequest {
            destination: "Kraków".into(),
            start: start.into(),
            end: end.into(),
            travelers: 2,
            request_id: "r".into(),
        }
    }

    #[test]
    fn each_wrong_field_is_named() {
        let fields = |trip| problems(&trip, TODAY).into_iter().map(|(field, _)| field).collect::<Vec<_>>();
        assert!(fields(trip("2030-05-01", "2030-05-01")).is_empty());
        assert_eq!(fields(trip("2030-04-30", "2030-04-29")), ["start", "end"]);
        assert_eq!(fields(trip("2031-02-29", "20310301")), ["start", "end"]);
        assert_eq!(fields(trip("2030-05-01", "2031-05-02")), ["end"]);
        let blank = TripRequest { destination: " ".into(), travelers: 0, ..trip("2030-05-01", "2030-05-02") };
        assert_eq!(fields(blank), ["destination", "travelers"]);
    }

    #[tokio::test]
    async fn one_request_books_once_and_cannot_be_reused_for_another_trip() {
        let folder = tempfile::tempdir().unwrap();
        let database = open_in(&folder).await;
        let first = trip("2030-05-01", "2030-05-03");
        let (one, two) = tokio::join!(store(&database, &first, TODAY), store(&database, &first, TODAY));
        let booking_id = one.unwrap();
        assert_eq!(two.unwrap(), booking_id);
        assert_eq!(store(&database, &first, date(2031, 1, 1)).await.unwrap(), booking_id);
        let other = store(&database, &trip("2030-05-02", "2030-05-03"), TODAY).await;
        assert!(other.unwrap_err().to_string().contains(&booking_id));
    }
}
