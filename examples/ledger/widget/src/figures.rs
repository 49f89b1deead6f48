//! The year in four numbers.

use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::CURRENCY;
use crate::contract::Overview;

#[component]
pub fn KeyFigures(overview: Memo<Overview>) -> impl IntoView {
    let format = use_format();
    let revenue = move || overview.read().months.iter().map(|month| month.revenue).sum::<Decimal>();
    let expenses = move || overview.read().months.iter().flat_map(|month| month.expenses.values()).sum::<Decimal>();
    let closed = move || {
        let months = &overview.read().months;
        format!("{} von {}", months.iter().filter(|month| month.is_closed).count(), months.len())
    };
    view! {
        <Stack column_width=140 class="ledger-figures">
            <Stat label="Umsatz" value=move || format.money(revenue(), CURRENCY) />
            <Stat label="Ausgaben" value=move || format.money(expenses(), CURRENCY) />
            <Stat label="Ergebnis" value=move || format.money(revenue() - expenses(), CURRENCY) />
            <Stat label="Monate abgeschlossen" value=closed />
        </Stack>
    }
}
