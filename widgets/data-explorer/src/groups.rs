//! The filtered rows in groups, as a table and as a chart.

use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::view::{View, bind};

const NO_MEASURE: &str = "-";
/// The positions of `count` and `sum` among the columns of groups.
const COUNT: usize = 1;
const SUM: usize = 2;
/// With more groups than this, the bars on a numeric axis would be too thin to read.
const MAX_BARS: usize = 60;

#[derive(Clone, Copy)]
pub struct Groups {
    view: RwSignal<View>,
    data: Signal<Dataset>,
    /// A note for the user, if the totals leave values out.
    pub note: Memo<Option<String>>,
    /// The columns to group by and to total.
    pub columns: Memo<(usize, Option<usize>)>,
    pub table: TableState,
}

impl Groups {
    pub fn new(view: RwSignal<View>, rows: TableState) -> Self {
        let data = rows.data;
        let columns = Memo::new(move |_| {
            let view = view.read();
            let data = data.read();
            let chosen = |text: &str| text.parse().ok().filter(|&at: &usize| at < data.columns().len());
            let by = chosen(&view.by).or(data.columns().iter().position(|column| !column.is_numeric()));
            let by = by.unwrap_or_default();
            let first_number =
                data.columns().iter().enumerate().position(|(at, column)| at != by && column.is_numeric());
            (by, if view.measure.is_empty() { first_number } else { chosen(&view.measure) })
        });
        let note = rows.once_ready(move || note(rows, columns.get().1?));
        Self { view, data, note, columns, table: rows.group(columns) }
    }

    /// Returns the index of the charted column among the groups' columns.
    pub fn statistic(self) -> usize {
        match self.columns.get() {
            (_, Some(_)) => self.view.read().statistic.parse().unwrap_or(SUM),
            (_, None) => COUNT,
        }
    }

    /// Returns a caption such as "sum of revenue by region".
    pub fn caption(self) -> String {
        let name = |data: Signal<Dataset>, at: usize| {
            data.read().columns().get(at).map_or(String::new(), |it| it.name().into())
        };
        let (by, measure) = self.columns.get();
        match measure.filter(|_| self.statistic() != COUNT) {
            Some(measure) => {
                format!(
                    "{} of {} by {}",
                    name(self.table.data, self.statistic()),
                    name(self.data, measure),
                    name(self.data, by)
                )
            }
            None => format!("count by {}", name(self.data, by)),
        }
    }

    pub fn as_table(self) -> AnyView {
        view! {
            <div class="choices">{self.column_choices()}</div>
            <Table label="Groups" data=self.table page_rows=12 />
            <p class="note">{move || self.note.get()}</p>
        }
        .into_any()
    }

    pub fn as_chart(self) -> AnyView {
        let format = use_format();
        let mode = use_display_mode();
        let chart = self.table.once_ready(move || chart(self.table, self.statistic(), format));
        let caption = self.table.once_ready(move || self.caption());
        let statistics = self.table.once_ready(move || options(&self.table.data.read(), |at, _| at >= COUNT));
        let statistics = move || statistics.get();
        let statistic = self.choice("Show", statistics, move || Some(self.statistic()), |view| &mut view.statistic);
        view! {
            <div class="choices">{self.column_choices()} {statistic}</div>
            <Chart
                label=move || caption.get()
                data=Signal::derive(move || chart.read().0.clone())
                kind=Signal::derive(move || chart.read().1)
                height=Signal::derive(move || if mode.get() == DisplayMode::Fullscreen { 440 } else { 232 })
            />
            <p class="note">{move || self.note.get()}</p>
        }
        .into_any()
    }

    fn column_choices(self) -> [AnyView; 2] {
        let measures = move || {
            let none = (NO_MEASURE.into(), "None".into());
            [vec![none], options(&self.data.read(), |_, column| column.is_numeric())].concat()
        };
        [
            self.choice(
                "Group by",
                move || options(&self.data.read(), |_, _| true),
                move || Some(self.columns.get().0),
                |view| &mut view.by,
            ),
            self.choice("Measure", measures, move || self.columns.get().1, |view| &mut view.measure),
        ]
    }

    fn choice(
        self,
        label: &'static str,
        options: impl Fn() -> Vec<(String, String)> + Send + Sync + 'static,
        current: impl Fn() -> Option<usize> + Send + Sync + 'static,
        field: fn(&mut View) -> &mut String,
    ) -> AnyView {
        let saved = bind(self.view, field);
        let value =
            Bind::new(move || current().map_or(NO_MEASURE.into(), |at| at.to_string()), move |text| saved.set(text));
        view! { <Select label value options=Memo::new(move |_| options()) /> }.into_any()
    }
}

fn note(rows: TableState, measure: usize) -> Option<String> {
    let data = rows.data.read();
    let measure = data.columns().get(measure)?;
    let is_word = |row: &&u32| matches!(measure.get(**row), Cell::Text(text) if !text.trim().is_empty());
    let count = rows.rows.read().iter().filter(is_word).count();
    (count > 0).then(|| format!("Rows whose {} is text, and is left out of the totals: {count}", measure.name()))
}

fn options(data: &Dataset, is_offered: fn(usize, &Column) -> bool) -> Vec<(String, String)> {
    let offered = data.columns().iter().enumerate().filter(|(at, column)| is_offered(*at, column));
    offered.map(|(at, column)| (at.to_string(), column.name().into())).collect()
}

/// Builds the chart. Numbers get a numeric axis and ISO dates a time axis, and the chart names the values that it
/// cannot place there. Those axes always ascend, so groups that the user has sorted differently are charted as
/// categories.
fn chart(table: TableState, statistic: usize, format: Format) -> (ChartData, ChartKind) {
    let groups = table.data.read();
    let order = table.rows.read();
    let is_ascending = table.sort.get().is_none_or(|sort| sort == Sort::ascending(0));
    let (Some(keys), Some(values)) = (groups.columns().first(), groups.columns().get(statistic)) else {
        return Default::default();
    };
    let cells = |column| order.iter().map(move |&row| Column::get(column, row));
    let number = |cell| match cell {
        Cell::Number(number) => number,
        Cell::Integer(integer) => integer as f64,
        _ => f64::NAN,
    };
    let time = |cell| match cell {
        Cell::Null | Cell::Text("") => Some(f64::NAN),
        Cell::Text(text) => format.parse_time(text),
        _ => None,
    };
    let name = |cell: Cell<'_>| match cell {
        Cell::Null => "(none)".into(),
        Cell::Text("") => "(blank)".into(),
        other => other.to_string(),
    };
    // Integers too large for an exact `f64` could land on the same position, so they get no numeric axis.
    let (positions, kind) =
        if is_ascending && keys.is_numeric() && !cells(keys).any(|cell| matches!(cell, Cell::Integer(_))) {
            let kind = if groups.len() > MAX_BARS { ChartKind::Line } else { ChartKind::Bar };
            (ChartData::numbers(cells(keys).map(number)), kind)
        } else if is_ascending && let Some(times) = cells(keys).map(time).collect::<Option<Vec<_>>>() {
            (ChartData::times(times), ChartKind::Area)
        } else {
            (ChartData::categories(cells(keys).map(name)), ChartKind::Bar)
        };
    (positions.series(values.name(), cells(values).map(number)), kind)
}
