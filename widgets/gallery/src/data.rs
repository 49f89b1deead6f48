//! Long lists.

use leptos::prelude::*;
use mcp_widget_leptos::*;

const CITIES: [&str; 8] = ["Århus", "Bogotá", "İzmir", "Kraków", "Malmö", "São Paulo", "Zürich", "東京"];
const ROWS: u32 = 1_000_000;

pub fn picker() -> AnyView {
    view! { <Picker items=CITIES.to_vec() label=|city: &&str| city.to_string() multiple=true on_pick=drop /> }
        .into_any()
}

pub fn table() -> AnyView {
    let reading = |row: u32| (row % 7 != 2).then(|| f64::from(row.wrapping_mul(2_654_435_761) >> 22) / 4.0);
    let data = Dataset::new([
        Column::numbers("Row", (1..=ROWS).map(f64::from)).format("{}"),
        Column::texts("City", CITIES.iter().cycle().take(ROWS as usize)),
        Column::numbers("Reading", (0..ROWS).map(reading)),
    ]);
    view! { <Table label="A million readings" data filter=true selectable=true /> }.into_any()
}

#[derive(Clone, PartialEq)]
struct Fare {
    city: &'static str,
    price: Decimal,
}

pub fn editable_table() -> AnyView {
    let fares = CITIES.into_iter().zip([12_950, 84_000, 21_075]);
    let fares =
        RwSignal::new(fares.map(|(city, cents)| Fare { city, price: Decimal::new(cents, 2) }).collect::<Vec<_>>());
    let save = move |changed: Fare, price: Option<Decimal>| async move {
        if let Some(fare) = fares.write().iter_mut().find(|fare| fare.city == changed.city) {
            fare.price = price.unwrap_or_default();
        }
        Ok(())
    };
    let columns = [
        TableColumn::new("City").text(|fare: &Fare| fare.city.into()).footer(words::TOTAL),
        TableColumn::new("Fare").money("EUR", |fare: &Fare| fare.price).sum().edit(
            |fare| Some(fare.price),
            |value, error| view! { <MoneyField label="Fare" value error currency="EUR" min=Decimal::ZERO required=true /> },
            save,
        ),
    ];
    view! { <Table label="Fares" data=Records::new(fares, |fare: &Fare| fare.city).with_columns(columns) /> }.into_any()
}

pub fn diff() -> AnyView {
    let before: String = (1..=30).map(|line| format!("let step_{line} = run({line});\n")).collect();
    let after = before.replace("run(2)", "retry(2, 3)").replace("let step_20 = run(20);\n", "");
    let split = RwSignal::new(false);
    view! {
        <Switch label="Side by side" value=split />
        <Diff label="Steps" comparison=Comparison::new(before, after) split choices=Bind::default() page_rows=10 />
    }
    .into_any()
}
