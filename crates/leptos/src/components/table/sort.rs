use serde::{Deserialize, Serialize};

use super::keyed::{Keyed, sort_in_buckets, sort_runs};
use super::{Column, Dataset, SLICE_ROWS};
use crate::reactive::{finish, in_slices};

/// A table's sort column and direction.
///
/// Numbers sort before text, and text follows the host's locale. Dates and times sort chronologically. Nulls come last,
/// and equal rows keep their order in the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sort {
    /// The index of the column to sort by.
    pub column: usize,
    /// Whether to sort in descending order.
    pub descending: bool,
}

impl Sort {
    /// Sorts by a column, with the least value first.
    pub fn ascending(column: usize) -> Self {
        Self { column, descending: false }
    }

    /// Sorts by a column, with the greatest value first.
    pub fn descending(column: usize) -> Self {
        Self { column, descending: true }
    }
}

impl Dataset {
    /// Sorts the row indices in `rows`. If the column does not exist, they are left unchanged.
    ///
    /// This blocks the page until it is done. A [`TableState`](crate::TableState) sorts in the background.
    pub fn sort(&self, rows: &mut [u32], sort: Sort) {
        finish(self.sort_in_slices(rows, sort));
    }

    pub(super) async fn sort_in_slices(&self, rows: &mut [u32], sort: Sort) {
        if let Some(column) = self.columns().get(sort.column) {
            sort_rows(column, &column.text_keys().await, rows, sort.descending).await;
        }
    }
}

/// `text_keys` are those of [`Column::text_keys`].
pub(super) async fn sort_rows(column: &Column, text_keys: &[f64], rows: &mut [u32], descending: bool) {
    let sign = if descending { -1.0 } else { 1.0 };
    // For numbers, text and nulls: the rows, and for each a key that sorts as its value does.
    let mut kinds = [const { (Vec::new(), Vec::new()) }; 3];
    in_slices(rows.len(), SLICE_ROWS, &mut |part| {
        for &row in &rows[part] {
            let number = column.number(row).rounded;
            let (kind, key) = match text_keys.get(column.code(row)) {
                Some(&key) => (1, key),
                None if number.is_nan() => (2, 0.0),
                None => (0, number),
            };
            kinds[kind].0.push(sign * key);
            kinds[kind].1.push(row);
        }
    })
    .await;

    let mut done = 0;
    for kind in if descending { [1, 0, 2] } else { [0, 1, 2] } {
        let mut sorted = sort_in_buckets(&kinds[kind].0, &kinds[kind].1).await;
        if kind == 0 && !column.remainders.is_empty() {
            sort_by_remainder(column, &mut sorted, sign).await;
        }
        rows[done..].iter_mut().zip(&sorted).for_each(|(row, sorted)| *row = sorted.1);
        done += sorted.len();
    }
}

/// Orders the integers that round to the same float.
async fn sort_by_remainder(column: &Column, sorted: &mut [Keyed], sign: f64) {
    let mut ends = Vec::new();
    in_slices(sorted.len(), SLICE_ROWS, &mut |part| {
        for at in part {
            let (rounded, row) = sorted[at];
            if sorted.get(at + 1).is_none_or(|next| next.0 != rounded) {
                ends.push(at + 1);
            }
            sorted[at].0 = sign * f64::from(column.number(row).remainder);
        }
    })
    .await;
    sort_runs(sorted, &ends).await;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_give_the_order_of_a_plain_sort() {
        let odd = [f64::NAN, -0.0, 0.0, 1.0, 5e-324, 1e-300, f64::MAX, f64::MIN, f64::INFINITY, f64::NEG_INFINITY];
        let mut seed = 7u32;
        let mut random = |below: usize| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 8) as usize % below
        };
        for round in 0..2000 {
            let spread = 1 + random(2 * odd.len());
            let mut key = || odd.get(random(spread)).copied().unwrap_or_else(|| random(99) as f64 / 7.0);
            let keys: Vec<_> = (0..round % 60).map(|_| key()).collect();
            let mut rows: Vec<_> = (0..keys.len() as u32).collect();
            let mut sorted = rows.clone();
            Dataset::new([Column::numbers("key", keys.clone())]).sort(&mut sorted, Sort::ascending(0));
            rows.sort_by(|&a, &b| {
                let a = keys[a as usize];
                let b = keys[b as usize];
                a.partial_cmp(&b).unwrap_or(a.is_nan().cmp(&b.is_nan()))
            });
            assert_eq!(sorted, rows, "{keys:?}");
        }
    }

    #[test]
    fn an_outlier_that_leaves_all_other_keys_in_one_bucket_does_not_disturb_their_order() {
        let count = 5 * SLICE_ROWS as u32 + 7;
        let key = |row: u32| if row == 3 { 1e300 } else { f64::from(row.wrapping_mul(2_654_435_761) % 9973) };
        let mut rows: Vec<_> = (0..count).collect();
        let mut sorted = rows.clone();
        Dataset::new([Column::numbers("key", (0..count).map(key))]).sort(&mut sorted, Sort::descending(0));
        rows.sort_by(|&a, &b| key(b).total_cmp(&key(a)));
        assert_eq!(sorted, rows);
    }
}
