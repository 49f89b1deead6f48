use leptos::prelude::*;

use super::shown_rows::{Input, ShownRows};
use super::{Dataset, FilterProblem, Sort};
use crate::locale::track_locale_and_zone;
use crate::reactive::{Cached, Stored, Work, finish};

/// A [`Dataset`] with its filter, sort order and selection, as signals that you can read and set.
///
/// A `Dataset` converts into one. The handle is `Copy`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(data: Dataset) -> impl IntoView {
/// let state = TableState::new(data);
/// view! {
///     <Table label="Flights" data=state selectable=true />
///     <p>{move || state.selected.read().len()} " selected"</p>
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TableState {
    /// The data.
    pub data: Signal<Dataset>,
    /// The text of the filter box. See [`Dataset::filter`].
    pub filter: RwSignal<String>,
    /// The sort order, if any.
    pub sort: RwSignal<Option<Sort>>,
    /// The indices of the selected rows in ascending order, including rows that the filter hides.
    pub selected: RwSignal<Vec<u32>>,
    /// The indices of the rows that match the filter, in display order.
    ///
    /// It is never out of date. So reading it while the state is [pending](Self::pending) blocks the page until the
    /// work is done, which [`once_ready`](Self::once_ready) avoids.
    pub rows: Signal<Vec<u32>>,
    input: Input,
    /// The same as `data`, except that groups are the earlier ones while new ones are computed.
    pub(super) shown_data: Signal<Dataset>,
    pub(super) listing: ShownRows,
}

impl TableState {
    /// Creates a state with no filter, sort order or selection.
    pub fn new(data: impl Into<Signal<Dataset>>) -> Self {
        Self::of(data.into())
    }

    fn of(data: Signal<Dataset>) -> Self {
        Self::controlled_by(data, RwSignal::default(), RwSignal::default())
    }

    pub(super) fn controlled_by(data: Signal<Dataset>, filter: RwSignal<String>, sort: RwSignal<Option<Sort>>) -> Self {
        let input: Input = Stored::new(Box::new(move || Work::new(std::future::ready(data.get()))));
        Self::assemble(data, input, data, filter, sort)
    }

    fn assemble(
        data: Signal<Dataset>,
        input: Input,
        shown_data: Signal<Dataset>,
        filter: RwSignal<String>,
        sort: RwSignal<Option<Sort>>,
    ) -> Self {
        let listing = ShownRows::new(input, shown_data, filter, sort);
        let rows = Memo::new(move |_| finish(listing.whole.get()).rows.clone());
        Self { data, filter, sort, selected: RwSignal::default(), rows: rows.into(), input, shown_data, listing }
    }

    /// Returns a signal that is true while a large dataset is being filtered, sorted or grouped in the background.
    ///
    /// A newer filter, sort order or dataset cancels the work for the older one. Up to 2,000 rows are never pending.
    #[doc(alias = "busy", alias = "loading")]
    pub fn pending(&self) -> Signal<bool> {
        let is_pending = self.listing.is_pending;
        Signal::derive(move || is_pending.get())
    }

    /// Creates a memo that can read [`rows`](Self::rows) without blocking the page.
    ///
    /// While the state is [pending](Self::pending), the memo keeps its last value, which is `T::default()` at first.
    ///
    /// ```
    /// # use leptos::prelude::*; use mcp_widget_leptos::*;
    /// # fn view(table: TableState) -> impl IntoView {
    /// let count = table.once_ready(move || table.rows.read().len());
    /// view! { <p>{count} " rows"</p> }
    /// # }
    /// ```
    pub fn once_ready<T>(&self, read: impl Fn() -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Clone + Default + PartialEq + Send + Sync + 'static,
    {
        let is_pending = self.listing.is_pending;
        Memo::new(move |last| if is_pending.get() { last.cloned().unwrap_or_default() } else { read() })
    }

    /// Groups the rows that match the filter in the background, and returns a state for a table of the groups.
    ///
    /// `columns` has the column to group by and the measure, as [`Dataset::group`] takes them. What is said of
    /// [`rows`](Self::rows) also holds for the `data` of the new state.
    ///
    /// ```
    /// # use leptos::prelude::*; use mcp_widget_leptos::*;
    /// # fn view(flights: TableState) -> impl IntoView {
    /// let delay_by_city = flights.group((0, Some(1)));
    /// view! { <Table label="Delays by city" data=delay_by_city /> }
    /// # }
    /// ```
    #[doc(alias = "aggregate", alias = "group_by")]
    pub fn group(&self, columns: impl Into<Signal<(usize, Option<usize>)>>) -> Self {
        let columns = columns.into();
        let Self { input, listing, .. } = *self;
        let groups = Cached::uncompared(move || {
            let data = input.read()();
            let matches = listing.matches.get();
            let (by, measure) = columns.get();
            track_locale_and_zone();
            Work::new(async move { data.await.group_in_slices(&matches.await.0, by, measure).await })
        });
        let found = groups.in_background();
        let latest = Cached::shared(move |last| found.get().or(last).unwrap_or_default());
        let shown_data = Signal::derive(move || latest.get());
        let data = Signal::derive(move || Dataset::clone(&finish(groups.get())));
        let input: Input = Stored::new(Box::new(move || groups.get()));
        Self::assemble(data, input, shown_data, RwSignal::default(), RwSignal::default())
    }

    /// Returns the error or warning for the current filter. The read is tracked, and can block as that of
    /// [`rows`](Self::rows) does.
    pub fn filter_problem(&self) -> Option<FilterProblem> {
        finish(self.listing.matches.get()).1.clone()
    }

    pub(super) fn is_selected(&self, row: u32) -> bool {
        self.selected.read().binary_search(&row).is_ok()
    }

    pub(super) fn select(&self, rows: &[u32], is_on: bool) {
        let mut flags = vec![false; self.shown_data.read().len()];
        let mut selected = self.selected.write();
        for (rows, is_on) in [(&selected[..], true), (rows, is_on)] {
            for &row in rows {
                if let Some(flag) = flags.get_mut(row as usize) {
                    *flag = is_on;
                }
            }
        }
        *selected = (0..).zip(flags).filter_map(|(row, is_on)| is_on.then_some(row)).collect();
    }
}

impl From<Dataset> for TableState {
    fn from(data: Dataset) -> Self {
        Self::of(Signal::stored(data))
    }
}
