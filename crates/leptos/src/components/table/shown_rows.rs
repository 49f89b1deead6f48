//! Filters and sorts a dataset in the background, and decides what a table shows meanwhile.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Dataset, FilterProblem, SLICE_ROWS, Sort};
use crate::locale::track_locale_and_zone;
use crate::reactive::{Cached, Stored, Work, in_slices};

/// Returns the data, which may itself still be in the making. The call is tracked.
///
/// It is no memo, because a memo would hold on to the data, and so make each later append copy all of it.
pub(super) type Input = Stored<Box<dyn Fn() -> Work<Dataset> + Send + Sync>>;
pub(super) type Matches = Cached<Work<(Vec<u32>, Option<FilterProblem>)>>;

/// The rows that match the filter, of which at least the first are in their final order.
#[derive(Default)]
pub(super) struct Listed {
    pub rows: Vec<u32>,
    /// How many of `rows` are in their final place.
    pub placed: usize,
    pub problem: Option<FilterProblem>,
    data_len: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ShownRows {
    pub matches: Matches,
    pub whole: Cached<Work<Listed>>,
    /// The best that is known without waiting: the whole order, its start, or the rows from before the change.
    pub shown: Cached<Listed>,
    pub is_pending: Cached<bool>,
}

impl ShownRows {
    /// `shown_data` is the data that the table draws.
    pub fn new(
        input: Input,
        shown_data: Signal<Dataset>,
        filter: RwSignal<String>,
        sort: RwSignal<Option<Sort>>,
    ) -> Self {
        let matches = Cached::uncompared(move || {
            let data = input.read()();
            let query = filter.get();
            if !query.is_empty() {
                track_locale_and_zone();
            }
            Work::new(async move { data.await.run_filter(&query).await })
        });
        // Sorting is slower than filtering, so all rows are sorted once, and not again as the user types a filter.
        let order = Cached::uncompared(move || {
            let sort = sort.get()?;
            track_locale_and_zone();
            Some(Work::new(sort_all(input.read()(), sort)))
        });
        let whole = Cached::uncompared(move || Work::new(list_all(input.read()(), matches.get(), order.get())));
        let start = Cached::uncompared(move || {
            let unfinished = sort.get().filter(|_| order.get().is_some_and(|order| !order.is_done()));
            Work::new(list_start(input.read()(), matches.get(), unfinished))
        });

        let found_start = start.in_background();
        let found_whole = whole.in_background();
        // The whole order is not read, and so not worked on, until its start is there.
        let is_pending = Cached::new(move || found_start.read().is_none() || found_whole.read().is_none());
        let shown = Cached::shared(move |last: Option<Arc<Listed>>| {
            let found = found_start.get().and_then(|start| found_whole.get().or_else(|| Option::clone(&start)));
            found.unwrap_or_else(|| {
                let len = shown_data.read().len();
                // Earlier rows that the data no longer has must not reach the author's views.
                last.filter(|last| last.data_len <= len).unwrap_or_else(|| unplaced(len, &filter.read()))
            })
        });
        Self { matches, whole, shown, is_pending }
    }
}

async fn sort_all(data: Work<Dataset>, sort: Sort) -> Vec<u32> {
    let data = data.await;
    let mut rows: Vec<_> = (0..data.len() as u32).collect();
    data.sort_in_slices(&mut rows, sort).await;
    rows
}

async fn list_all(
    data: Work<Dataset>,
    matches: Work<(Vec<u32>, Option<FilterProblem>)>,
    order: Option<Work<Vec<u32>>>,
) -> Listed {
    let data_len = data.await.len();
    let (matches, problem) = &*matches.await;
    let rows = match order {
        Some(order) => among(&order.await, matches).await,
        None => matches.clone(),
    };
    Listed { placed: rows.len(), rows, problem: problem.clone(), data_len }
}

async fn list_start(
    data: Work<Dataset>,
    matches: Work<(Vec<u32>, Option<FilterProblem>)>,
    sort: Option<Sort>,
) -> Option<Arc<Listed>> {
    let sort = sort?;
    let data = data.await;
    let (matches, problem) = &*matches.await;
    let (rows, placed) = data.first_rows(matches, sort).await?;
    Some(Arc::new(Listed { rows, placed, problem: problem.clone(), data_len: data.len() }))
}

/// Returns the rows of `order` that are among `matches`.
async fn among(order: &[u32], matches: &[u32]) -> Vec<u32> {
    if matches.len() == order.len() {
        return order.to_vec();
    }
    let mut is_match = vec![false; order.len()];
    for &row in matches {
        is_match[row as usize] = true;
    }
    let mut rows = Vec::with_capacity(matches.len());
    in_slices(order.len(), SLICE_ROWS, &mut |part| {
        rows.extend(order[part].iter().filter(|&&row| is_match[row as usize]))
    })
    .await;
    rows
}

/// What is known before any work is done. Without a filter that is which rows there are, but not their places.
fn unplaced(data_len: usize, query: &str) -> Arc<Listed> {
    let rows = if query.is_empty() { (0..data_len as u32).collect() } else { Vec::new() };
    Arc::new(Listed { rows, data_len, ..Listed::default() })
}
