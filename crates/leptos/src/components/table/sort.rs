use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::column::Values;
use super::{Column, Dataset};
use crate::fold::fold;

/// More would not stay in the processor's cache.
pub(super) const MAX_BUCKETS: usize = 1 << 16;

/// An order of rows. Nulls come last, and equal rows keep the order of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sort {
    /// The position of the column.
    pub column: usize,
    /// Whether the greatest comes first.
    pub descending: bool,
}

impl Sort {
    /// The least first.
    pub fn ascending(column: usize) -> Self {
        Self { column, descending: false }
    }

    /// The greatest first.
    pub fn descending(column: usize) -> Self {
        Self { column, descending: true }
    }
}

impl Dataset {
    /// Puts `rows` in order. A column that does not exist leaves them as they are.
    pub fn sort(&self, rows: &mut [u32], sort: Sort) {
        let Some(column) = self.columns().get(sort.column) else { return };
        let mut keys = sort_keys(column, rows);
        if sort.descending {
            keys.iter_mut().for_each(|key| *key = -*key);
        }
        let sorted = sort_in_buckets(&keys, rows);
        rows.iter_mut().zip(&sorted).for_each(|(row, sorted)| *row = sorted.1);
    }
}

/// For each row a number that sorts as its value does, or NaN for null.
fn sort_keys(column: &Column, rows: &[u32]) -> Vec<f64> {
    let or_null = |key: Option<&f64>| key.copied().unwrap_or(f64::NAN);
    match &column.values {
        Values::Numbers(numbers) => rows.iter().map(|&row| or_null(numbers.get(row as usize))).collect(),
        Values::Texts(texts) => {
            let ranks = rank(&texts.distinct);
            let rank_of = |row: u32| ranks.get(*texts.codes.get(row as usize)? as usize);
            rows.iter().map(|&row| or_null(rank_of(row))).collect()
        }
    }
}

/// The place of each text in an order where case and accents only break ties.
fn rank(texts: &[Arc<str>]) -> Vec<f64> {
    let mut order: Vec<_> = texts.iter().enumerate().map(|(code, text)| (fold(text), text, code)).collect();
    order.sort_unstable();
    let mut ranks = vec![0.0; texts.len()];
    for (rank, (.., code)) in order.into_iter().enumerate() {
        ranks[code] = rank as f64;
    }
    ranks
}

/// Deals the keys into buckets of equal width, and sorts each. That takes about linear time for most data, and no
/// more than one comparison sort for any.
fn sort_in_buckets(keys: &[f64], rows: &[u32]) -> Vec<(f64, u32)> {
    let (low, high) = bounds(keys);
    let last = keys.len().min(MAX_BUCKETS);
    let scale = last as f64 / (high - low);
    let bucket = |key: f64| if key.is_nan() { last + 1 } else { (((key - low) * scale) as usize).min(last) };

    let mut ends = vec![0; last + 2];
    keys.iter().for_each(|&key| ends[bucket(key)] += 1);
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = vec![(0.0, 0); keys.len()];
    for (&key, &row) in keys.iter().zip(rows) {
        let end = &mut ends[bucket(key)];
        sorted[*end] = (if key.is_nan() { 0.0 } else { key }, row);
        *end += 1;
    }
    let mut start = 0;
    for end in ends {
        sort_keyed(&mut sorted[std::mem::replace(&mut start, end)..end]);
    }
    sorted
}

/// The least and the greatest, leaving out NaN.
pub(super) fn bounds(numbers: &[f64]) -> (f64, f64) {
    numbers.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &number| {
        (if number < low { number } else { low }, if number > high { number } else { high })
    })
}

/// By key, and then by row. No key may be NaN.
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
            let sorted: Vec<_> = sort_in_buckets(&keys, &rows).into_iter().map(|(_, row)| row).collect();
            rows.sort_by(|&a, &b| {
                let (a, b) = (keys[a as usize], keys[b as usize]);
                a.partial_cmp(&b).unwrap_or(a.is_nan().cmp(&b.is_nan()))
            });
            assert_eq!(sorted, rows, "{keys:?}");
        }
    }
}
