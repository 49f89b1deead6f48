//! Fetches the pages of a result into one dataset.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::explorer::{Cells, Cursor, Entry, FetchRows, QueryResult};

#[derive(Clone, Copy)]
pub struct Loader {
    pub data: RwSignal<Dataset>,
    result: StoredValue<QueryResult>,
    /// The number of pages that have arrived.
    pages: RwSignal<u32>,
    is_done: Memo<bool>,
    /// The pages are not cached, since `data` holds them far more compactly.
    fetch: HostAction<Cursor, <FetchRows as Tool>::Output>,
}

impl Loader {
    pub fn start(result: QueryResult) -> Self {
        let pages = RwSignal::new(1);
        let page_count = result.page_count;
        let loader = Self {
            data: RwSignal::new(dataset(&result.names, &result.first)),
            result: StoredValue::new(result),
            pages,
            is_done: Memo::new(move |_| pages.get() >= page_count),
            fetch: use_call_tool(FetchRows),
        };
        let _ =
            loader.fetch.on_success(move |page| loader.append(&page.columns)).on_error(move |_| loader.data.notify());
        loader.fetch_next();
        loader
    }

    pub fn is_done(self) -> bool {
        self.is_done.get()
    }

    fn fetch_next(self) {
        let page = self.pages.get_untracked();
        let result = self.result.read_value();
        if page < result.page_count {
            self.fetch.replace(Cursor { page, ..result.next.clone() });
        }
    }

    fn append(self, cells: &[Cells]) {
        let page = self.pages.get();
        let rows = dataset(&self.result.read_value().names, cells);
        // Each notification filters and sorts all rows again, so the table is notified only when the rows have doubled,
        // and after the last page.
        let is_last = page + 1 == self.result.read_value().page_count;
        self.data.maybe_update(|data| {
            data.append(&rows);
            is_last || page.is_power_of_two()
        });
        self.pages.set(page + 1);
        self.fetch_next();
    }

    /// Shows a progress bar while pages are loading.
    pub fn progress(self) -> impl IntoView {
        let done = Signal::derive(move || f64::from(self.pages.get()) / f64::from(self.result.read_value().page_count));
        move || {
            let is_loading = !self.is_done() && self.fetch.error().read().is_none();
            is_loading.then(|| view! { <Progress label="Loading" value=done class="loading" /> })
        }
    }

    /// Shows the error and a retry button if a page fails to load.
    pub fn failure(self) -> impl IntoView {
        move || {
            self.fetch.error().get().map(|error| {
                view! {
                    <Alert tone=Tone::Danger title="Some rows are missing">{error.to_string()}</Alert>
                    <Button on_press=move || self.fetch_next()>"Try again"</Button>
                }
            })
        }
    }
}

fn dataset(names: &[String], page: &[Cells]) -> Dataset {
    let column =
        |(name, cells): (&String, &Cells)| Column::cells(name, (0..cells.values.len()).map(|row| cell(cells.get(row))));
    Dataset::new(names.iter().zip(page).map(column).collect::<Vec<_>>())
}

fn cell(entry: Entry<'_>) -> Cell<'_> {
    match entry {
        Entry::Null => Cell::Null,
        Entry::Number(number) => Cell::Number(number),
        Entry::Numeral(numeral) => {
            numeral.parse().map_or_else(|_| Cell::Number(js_sys::parse_float(numeral)), Cell::Integer)
        }
        Entry::Text(text) => Cell::Text(text),
    }
}
