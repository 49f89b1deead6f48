//! Fetches the pages of a result into one dataset.

use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget_leptos::*;
use widget_contracts::explorer::{Cells, Cursor, Entry, FetchRows, QueryResult};

#[derive(Clone, Copy)]
pub struct Loader {
    pub data: RwSignal<Dataset>,
    result: StoredValue<QueryResult>,
    /// The number of pages that have arrived.
    pages: RwSignal<u32>,
    is_done: RwSignal<bool>,
    error: RwSignal<Option<CallError>>,
    app: AppRef,
}

impl Loader {
    pub fn start(result: QueryResult) -> Self {
        let loader = Self {
            data: RwSignal::new(dataset(&result.names, &result.first)),
            is_done: RwSignal::new(result.page_count <= 1),
            result: StoredValue::new(result),
            pages: RwSignal::new(1),
            error: RwSignal::new(None),
            app: use_app(),
        };
        loader.resume();
        loader
    }

    pub fn is_done(self) -> bool {
        self.is_done.get()
    }

    fn resume(self) {
        self.error.set(None);
        spawn_local(async move { _ = self.fetch_rest().await });
    }

    /// Ends early if the view is removed.
    async fn fetch_rest(self) -> Option<()> {
        let QueryResult { names, page_count, next, .. } = self.result.try_get_value()?;
        for page in self.pages.try_get_untracked()?..page_count {
            let cells = match self.app.call(FetchRows, &Cursor { page, ..next.clone() }).await {
                Ok(fetched) => fetched.columns,
                Err(error) => {
                    self.data.try_update(|_| {});
                    return self.error.try_set(Some(error)).map(drop);
                }
            };
            // Each change filters and sorts all rows again, so the table hears of it only when they have doubled.
            let is_last = page + 1 == page_count;
            self.data
                .try_maybe_update(|data| (is_last || page.is_power_of_two(), data.append(&dataset(&names, &cells))))?;
            self.pages.set(page + 1);
            if is_last {
                self.is_done.set(true);
            }
        }
        Some(())
    }

    /// A bar while pages arrive.
    pub fn progress(self) -> impl IntoView {
        let done = Signal::derive(move || f64::from(self.pages.get()) / f64::from(self.result.read_value().page_count));
        move || {
            let is_loading = !self.is_done() && self.error.read().is_none();
            is_loading.then(|| view! { <Progress label="Loading" value=done class="loading" /> })
        }
    }

    /// A way on if a page does not arrive.
    pub fn failure(self) -> impl IntoView {
        move || {
            self.error.get().map(|error| {
                view! {
                    <Alert tone=Tone::Danger title="Some rows are missing">{error.to_string()}</Alert>
                    <Button on_press=move || self.resume()>"Try again"</Button>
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
