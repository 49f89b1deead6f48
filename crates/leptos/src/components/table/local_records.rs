//! Records that are all in memory, and are sorted and filtered as a [`Dataset`].

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::records::{RowListing, json_of};
use super::source::Listing;
use super::{Dataset, FilterProblem, Records, Sort, TableColumn, TableState};
use crate::components::parts::*;

impl<T: Clone + PartialEq + Send + Sync, K: Clone + Ord + Serialize + Send + Sync> Records<T, K> {
    /// Creates records from rows in memory, which the table sorts and filters by its columns' values.
    ///
    /// `key` must be unique for each row. A row that is removed is also deselected. The keys of the selected rows are
    /// saved in the view state.
    pub fn new(rows: impl Into<Signal<Vec<T>>>, key: impl Fn(&T) -> K + Send + Sync + 'static) -> Self {
        let rows = rows.into();
        let filter = RwSignal::default();
        let sort = RwSignal::default();
        let list = move |columns: Stored<Vec<TableColumn<T>>>| -> Arc<dyn RowListing<T>> {
            let data = Memo::new(move |_| {
                Dataset::new(columns.read().iter().map(|column| column.values_of(&rows.read())).collect::<Vec<_>>())
            });
            Arc::new(LocalListing { rows, state: TableState::controlled_by(data.into(), filter, sort) })
        };
        let selected = RwSignal::<BTreeSet<K>>::default();
        let awaited_ticks = RwSignal::new(String::new());
        let ticks_as_text = move || selected.read().iter().map(|key| json_of(key) + "\n").collect();
        let records = Self {
            filter,
            sort,
            selected,
            saved_ticks: Bind::new(ticks_as_text, move |text| awaited_ticks.set(text)),
            key_of: Stored::new(Box::new(key)),
            key_as_text: json_of,
            known: rows,
            list: Stored::new(Box::new(list)),
        };
        effect(move || {
            rows.track();
            untrack(|| records.forget_missing());
        });
        effect(move || {
            if !awaited_ticks.read().is_empty() && !rows.read().is_empty() {
                let text = std::mem::take(&mut *awaited_ticks.write());
                let saved: BTreeSet<&str> = text.lines().collect();
                let keys: Vec<K> = rows.read().iter().map(&**records.key_of.read()).collect();
                selected.write().extend(keys.into_iter().filter(|key| saved.contains(&*json_of(key))));
            }
        });
        records
    }

    fn forget_missing(self) {
        if self.selected.read().is_empty() {
            return;
        }
        let keys = self.selected_rows().iter().map(&**self.key_of.read()).collect::<BTreeSet<_>>();
        if keys.len() < self.selected.read().len() {
            self.selected.set(keys);
        }
    }
}

struct LocalListing<T: Send + Sync + 'static> {
    rows: Signal<Vec<T>>,
    state: TableState,
}

impl<T: Send + Sync> LocalListing<T> {
    /// Returns whether there is no filter and no sort, in which case the columns' values are not collected.
    fn is_untouched(&self) -> bool {
        self.state.filter.read().is_empty() && self.state.sort.read().is_none()
    }
}

impl<T: Send + Sync> Listing for LocalListing<T> {
    fn filter(&self) -> RwSignal<String> {
        self.state.filter
    }

    fn sort(&self) -> RwSignal<Option<Sort>> {
        self.state.sort
    }

    fn count(&self) -> usize {
        if self.is_untouched() { self.rows.read().len() } else { self.state.count() }
    }

    fn placed(&self) -> usize {
        if self.is_untouched() { usize::MAX } else { self.state.placed() }
    }

    fn is_busy(&self) -> bool {
        !self.is_untouched() && self.state.is_busy()
    }

    fn filter_problem(&self) -> Option<FilterProblem> {
        if self.is_untouched() { None } else { Listing::filter_problem(&self.state) }
    }
}

impl<T: Send + Sync> RowListing<T> for LocalListing<T> {
    fn each(&self, positions: Range<usize>, visit: &mut dyn FnMut(&T)) {
        let order = (!self.is_untouched()).then(|| self.state.listing.shown.read());
        let rows = self.rows.read();
        for position in positions {
            let index = match &order {
                Some(order) => order.rows.get(position).map(|&index| index as usize),
                None => Some(position),
            };
            if let Some(row) = index.and_then(|index| rows.get(index)) {
                visit(row);
            }
        }
    }
}
