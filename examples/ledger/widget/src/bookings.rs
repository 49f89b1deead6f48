//! The table of bookings, which the server sorts, filters, pages and adds up.

use std::time::Duration;

use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::CURRENCY;
use crate::contract::*;
use crate::shown::{Shown, month_name};

const DAY: &str = "Datum";
const PURPOSE: &str = "Verwendungszweck";
const CATEGORY: &str = "Kategorie";
const AMOUNT: &str = "Betrag";

#[component]
pub fn Bookings(year: Memo<i64>, shown: RwSignal<Shown>) -> impl IntoView {
    let format = use_format();
    let selection = move |search: String| {
        let Shown { month, category, .. } = shown.get();
        Selection { year: year.get(), month, category, search }
    };
    let ask = move |request: PageRequest| ListBookingsInput {
        order: order_of(request.sort_by.as_deref()),
        descending: request.descending || request.sort_by.is_none(),
        offset: request.offset as u64,
        limit: request.limit as u64,
        selection: selection(request.filter),
    };
    let bookings = use_server_records(ListBookings, ask, |page| (page.bookings, page.total as usize), |row| row.id);
    let totals =
        use_query(SumBookings, move || SumBookingsInput { selection: selection(bookings.filter.read().trim().into()) })
            .debounce(Duration::from_millis(150));
    let total = move || totals.get().map_or_else(|| "…".into(), |totals| format.money(totals.amount, CURRENCY));

    let chosen = move || {
        let Shown { month, category, .. } = shown.get();
        let parts = [category.map(|category| category.to_string()), month.map(|month| month_name(format, &month))];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
    };
    use_model_context_on_change(move || {
        Some(format!("Angezeigt werden die Buchungen von {}: {}.", year.get(), chosen().as_deref().unwrap_or("alle")))
    });
    view! {
        <Show when=move || chosen().is_some()>
            <div class="ledger-line">
                <span role="status">"Nur " {chosen}</span>
                <Button on_press=move || shown.update(|shown| *shown = Shown { year: shown.year, ..Shown::default() })>
                    "Alle zeigen"
                </Button>
            </div>
        </Show>
        <Table
            label="Buchungen"
            data=bookings.with_columns(columns(total.into()))
            filter=true
            placeholder="Verwendungszweck suchen"
            page_rows=8
        />
        <ErrorAlert title="Die Summe ist nicht aktuell" error=totals.error() />
    }
}

fn order_of(column: Option<&str>) -> Order {
    match column {
        Some(PURPOSE) => Order::Purpose,
        Some(CATEGORY) => Order::Category,
        Some(AMOUNT) => Order::Amount,
        _ => Order::Day,
    }
}

fn columns(total: Text) -> [TableColumn<Booking>; 4] {
    let change = use_call_tool(ChangeBooking)
        .updates(ListBookings, |change, _, page| page.bookings.iter_mut().for_each(|booking| apply(change, booking)))
        .refreshes(SumBookings)
        .refreshes(GetOverview);
    let no_change =
        |booking: Booking| ChangeBookingInput { id: booking.id, purpose: None, category: None, amount: None };
    let purpose = |booking: &Booking| booking.purpose.clone();
    let category = |booking: &Booking| booking.category.to_string();
    let options = || Category::ALL.map(|category| (category.to_string(), category.to_string())).to_vec();
    [
        TableColumn::new(DAY).width("7em").hide_below(420).text(|booking: &Booking| booking.day.clone()),
        TableColumn::new(PURPOSE).width("3fr").footer(words::TOTAL).text(purpose).edit(
            purpose,
            |value, error| view! { <TextField label=PURPOSE value error required=true /> },
            move |booking, purpose| {
                change.send_async(ChangeBookingInput { purpose: Some(purpose), ..no_change(booking) })
            },
        ),
        TableColumn::new(CATEGORY).width("10em").hide_below(560).text(category).edit(
            category,
            move |value, error| view! { <Select label=CATEGORY value error options=options() /> },
            move |booking, name| {
                change.send_async(ChangeBookingInput { category: name.parse().ok(), ..no_change(booking) })
            },
        ),
        TableColumn::new(AMOUNT).footer(total).money(CURRENCY, |booking: &Booking| booking.amount).edit(
            |booking| Some(booking.amount),
            |value, error| view! { <MoneyField label=AMOUNT value error currency=CURRENCY required=true /> },
            move |booking, amount| change.send_async(ChangeBookingInput { amount, ..no_change(booking) }),
        ),
    ]
}

fn apply(change: &ChangeBookingInput, booking: &mut Booking) {
    if booking.id == change.id {
        booking.purpose = change.purpose.as_ref().unwrap_or(&booking.purpose).clone();
        booking.category = change.category.unwrap_or(booking.category);
        booking.amount = change.amount.unwrap_or(booking.amount);
    }
}
