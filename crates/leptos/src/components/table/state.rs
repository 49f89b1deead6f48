use leptos::prelude::*;

use super::{Dataset, FilterProblem, Sort};
use crate::reactive::Cached;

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
    pub rows: Signal<Vec<u32>>,
    matches: Cached<(Vec<u32>, Option<FilterProblem>)>,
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
        // Sorting is slower than filtering, so it comes first and is not repeated as the user types a filter.
        let order = Cached::new(move || {
            let data = data.read();
            let sort = sort.get()?;
            let mut rows: Vec<_> = (0..data.len() as u32).collect();
            data.sort(&mut rows, sort);
            Some(rows)
        });
        let matches = Cached::uncompared(move || data.read().run_filter(&filter.read()));
        let rows = Memo::new(move |_| {
            let (order, (matches, _)) = (order.read(), &*matches.read());
            let Some(order) = &*order else { return matches.clone() };
            let mut is_match = vec![false; order.len()];
            for &row in matches {
                is_match[row as usize] = true;
            }
            order.iter().copied().filter(|&row| is_match[row as usize]).collect()
        });
        Self { data, filter, sort, selected: RwSignal::default(), rows: rows.into(), matches }
    }

    /// Returns the error or warning for the current filter. The read is tracked.
    pub fn filter_problem(&self) -> Option<FilterProblem> {
        self.matches.read().1.clone()
    }

    pub(super) fn is_selected(&self, row: u32) -> bool {
        self.selected.read().binary_search(&row).is_ok()
    }

    pub(super) fn select(&self, rows: &[u32], is_on: bool) {
        let mut flags = vec![false; self.data.read().len()];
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
