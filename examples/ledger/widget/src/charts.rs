//! Charts the expenses by month and by category. Choosing a value filters the table, and choosing it again clears that
//! filter.

use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::CURRENCY;
use crate::contract::{Category, MonthFigures, Overview};
use crate::shown::{Shown, short_month_name};

const WHOLE_EUROS: &str = r#"{"style":"currency","currency":"EUR","maximumFractionDigits":0}"#;

/// The categories, in the order of the charts' series and slices. Revenue comes after the expenses.
const CATEGORIES: [Category; 13] = Category::ALL;

fn expense_categories() -> impl Iterator<Item = Category> {
    CATEGORIES.into_iter().filter(|category| *category != Category::Umsatz)
}

fn amount_of(month: &MonthFigures, category: Category) -> Decimal {
    if category == Category::Umsatz {
        month.revenue
    } else {
        month.expenses.get(&category).copied().unwrap_or_default()
    }
}

#[component]
pub fn Charts(overview: Memo<Overview>, shown: RwSignal<Shown>) -> impl IntoView {
    let format = use_format();
    let of_month = move |index: usize, category| amount_of(&overview.read().months[index], category);
    let of_year =
        move |category| overview.read().months.iter().map(|month| amount_of(month, category)).sum::<Decimal>();
    let choose = move |month: Option<String>, category| {
        let chosen = Shown { month, category: Some(category), ..shown.get() };
        shown.set(if chosen == shown.get() { Shown { year: chosen.year, ..Shown::default() } } else { chosen });
    };

    let by_month = Signal::derive(move || {
        let months = &overview.read().months;
        let values = |category| months.iter().map(move |month| amount_of(month, category).as_f64());
        let data = ChartData::categories(months.iter().map(|month| short_month_name(format, &month.month)));
        let data = expense_categories().fold(data, |data, category| data.series(category.as_str(), values(category)));
        data.line(Category::Umsatz.as_str(), values(Category::Umsatz))
    });
    let by_category = Signal::derive(move || {
        let values = expense_categories().map(|category| of_year(category).as_f64());
        ChartData::categories(expense_categories().map(|category| category.as_str())).series("Ausgaben", values)
    });
    view! {
        <Tabs>
            <Tab label="Nach Monaten">
                <Chart
                    label="Ausgaben und Umsatz nach Monaten"
                    data=by_month
                    kind=ChartKind::StackedBar
                    height=220
                    y_format=move |euros: f64| format.number_with(euros, WHOLE_EUROS)
                    tooltip_format=move |point: ChartPoint| format.money(of_month(point.index, CATEGORIES[point.series]), CURRENCY)
                    on_point=move |point: ChartPoint| {
                        let month = overview.read().months[point.index].month.clone();
                        choose(Some(month), CATEGORIES[point.series]);
                    }
                />
            </Tab>
            <Tab label="Nach Kategorien">
                <Chart
                    label="Anteile der Kategorien an den Ausgaben"
                    data=by_category
                    kind=ChartKind::Donut
                    height=220
                    y_format=move |euros: f64| format.number_with(euros, WHOLE_EUROS)
                    tooltip_format=move |point: ChartPoint| format.money(of_year(CATEGORIES[point.index]), CURRENCY)
                    on_point=move |point: ChartPoint| choose(None, CATEGORIES[point.index])
                />
            </Tab>
        </Tabs>
    }
}
