use serde::{Deserialize, Serialize};

use super::{Column, Dataset};
use crate::locale::alphabetical_order;

/// More buckets would not fit in the processor's cache.
pub(super) const MAX_BUCKETS: usize = 1 << 16;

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
    pub fn sort(&self, rows: &mut [u32], sort: Sort) {
        let Some(column) = self.columns().get(sort.column) else { return };
        let sign = if sort.descending { -1.0 } else { 1.0 };
        let ranks = column.moments().unwrap_or_else(|| ranks(column));
        // For numbers, text and nulls: the rows, and for each a key that sorts as its value does.
        let mut kinds = [const { (Vec::new(), Vec::new()) }; 3];
        for &row in &*rows {
            let code = column.code(row);
            let number = column.number(row).rounded;
            let (kind, key) = match ranks.get(code) {
                Some(&rank) => (1, rank),
                None if number.is_nan() => (2, 0.0),
                None => (0, number),
            };
            kinds[kind].0.push(sign * key);
            kinds[kind].1.push(row);
        }
        let mut sorted = kinds.map(|(keys, rows)| sort_in_buckets(&keys, &rows));
        if !column.remainders.is_empty() {
            // Several integers round to one float.
            for same in sorted[0].chunk_by_mut(|a, b| a.0 == b.0) {
                for (key, row) in &mut *same {
                    *key = sign * f64::from(column.number(*row).remainder);
                }
                sort_keyed(same);
            }
        }
        if sort.descending {
            sorted.swap(0, 1);
        }
        let mut done = 0;
        for kind in &sorted {
            rows[done..].iter_mut().zip(kind).for_each(|(row, sorted)| *row = sorted.1);
            done += kind.len();
        }
    }
}

/// Returns the alphabetical rank of each distinct text.
fn ranks(column: &Column) -> Vec<f64> {
    let mut ranks = vec![0.0; column.texts.distinct.len()];
    if ranks.len() > 1 {
        for (rank, code) in alphabetical_order(&column.texts.distinct).into_iter().enumerate() {
            ranks[code as usize] = rank as f64;
        }
    }
    ranks
}

/// Deals the keys into buckets of equal width, and sorts each. That takes about linear time for most data, and no
/// more than one comparison sort for any. No key may be NaN.
fn sort_in_buckets(keys: &[f64], rows: &[u32]) -> Vec<(f64, u32)> {
    let (low, high) = bounds(keys);
    let last = keys.len().min(MAX_BUCKETS);
    let scale = last as f64 / (high - low);
    let bucket = |key: f64| (((key - low) * scale) as usize).min(last);

    let mut ends = vec![0; last + 1];
    keys.iter().for_each(|&key| ends[bucket(key)] += 1);
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = vec![(0.0, 0); keys.len()];
    for (&key, &row) in keys.iter().zip(rows) {
        let end = &mut ends[bucket(key)];
        sorted[*end] = (key, row);
        *end += 1;
    }
    let mut start = 0;
    for end in ends {
        sort_keyed(&mut sorted[std::mem::replace(&mut start, end)..end]);
    }
    sorted
}

/// Returns the least and the greatest, leaving out NaN.
pub(super) fn bounds(numbers: &[f64]) -> (f64, f64) {
    numbers.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &number| {
        (if number < low { number } else { low }, if number > high { number } else { high })
    })
}

/// Sorts by key, and then by row. No key may be NaN.
pub(crate) fn sort_keyed(keyed: &mut [(f64, u32)]) {
    keyed.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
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
}
