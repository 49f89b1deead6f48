//! Finds the first rows of a sort by text, long before all of them are in order.
//!
//! A text that comes early in a sample of the rows is the cut-off. The rows up to it are exactly the start of the
//! order, and they are few, so sorting them is quick. That takes one comparison for each text.

use super::keyed::sort_in_buckets;
use super::texts::Texts;
use super::{Column, Dataset, SLICE_ROWS, SLICE_TEXTS, Sort};
use crate::locale::Locale;
use crate::reactive::in_slices;

/// With fewer texts, the whole order is soon there.
const FEWEST_TEXTS: usize = 20_000;
const SAMPLE_ROWS: usize = 8192;
/// The place of the cut-off in the sample, and so the least number of rows that are found.
const FEWEST_FOUND: usize = 100;

impl Dataset {
    /// Returns `rows` with the start of their order moved to the front, and the length of that start.
    ///
    /// Returns `None` if the whole sort is about as quick.
    pub(super) async fn first_rows(&self, rows: &[u32], sort: Sort) -> Option<(Vec<u32>, usize)> {
        let column = self.columns().get(sort.column)?;
        if column.texts.len() < FEWEST_TEXTS || !column.has_only_texts() || column.holds_days() {
            return None;
        }
        let sample: Vec<_> = rows.iter().copied().step_by((rows.len() / SAMPLE_ROWS).max(1)).collect();
        let mut sorted = sort_by_text(column, &sample, sort.descending).await;
        if sample.len() == rows.len() {
            return Some((sorted, rows.len()));
        }
        let cut_off = Some(column.code(sorted[FEWEST_FOUND])).filter(|&code| code < column.texts.len())?;
        let signs = column.texts.compare(&Locale::current(), column.texts.get(cut_off)).await;
        let later = if sort.descending { -1 } else { 1 };
        let mut first = Vec::new();
        let mut rest = Vec::with_capacity(rows.len());
        in_slices(rows.len(), SLICE_ROWS, &mut |part| {
            for &row in &rows[part] {
                let is_early = signs.get(column.code(row)).is_some_and(|&sign| sign != later);
                if is_early { first.push(row) } else { rest.push(row) }
            }
        })
        .await;
        sorted = sort_by_text(column, &first, sort.descending).await;
        sorted.extend_from_slice(&rest);
        Some((sorted, first.len()))
    }
}

/// Sorts a few rows, and ranks only their own texts to do so. Nulls come last.
async fn sort_by_text(column: &Column, rows: &[u32], descending: bool) -> Vec<u32> {
    let mut texts = Texts::default();
    let mut codes = Vec::with_capacity(rows.len());
    in_slices(rows.len(), SLICE_TEXTS, &mut |part| {
        for &row in &rows[part] {
            let code = column.code(row);
            codes.push((code < column.texts.len()).then(|| texts.add(column.texts.get(code))));
        }
    })
    .await;
    let ranks = texts.ranks().await;
    let sign = if descending { -1.0 } else { 1.0 };
    let null = texts.len() as f64;
    let keys: Vec<_> = codes.iter().map(|code| code.map_or(null, |code| sign * ranks[code as usize])).collect();
    sort_in_buckets(&keys, rows).await.into_iter().map(|(_, row)| row).collect()
}
