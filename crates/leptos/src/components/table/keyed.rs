//! Sorts rows by a numeric key, and then by row. No key may be NaN.

use super::SLICE_ROWS;
use crate::reactive::{in_slices, pause};

/// More buckets would not fit in the processor's cache.
pub(super) const MAX_BUCKETS: usize = 1 << 16;

pub(super) type Keyed = (f64, u32);

/// Deals the keys into buckets of equal width, and sorts each. That takes about linear time for most data, and no
/// more than one comparison sort for any.
pub(super) async fn sort_in_buckets(keys: &[f64], rows: &[u32]) -> Vec<Keyed> {
    let (low, high) = bounds(keys);
    let last = keys.len().min(MAX_BUCKETS);
    let scale = last as f64 / (high - low);
    let bucket = move |key: f64| (((key - low) * scale) as usize).min(last);

    let mut ends = vec![0; last + 1];
    in_slices(keys.len(), SLICE_ROWS, &mut |part| keys[part].iter().for_each(|&key| ends[bucket(key)] += 1)).await;
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = vec![(0.0, 0); keys.len()];
    in_slices(keys.len(), SLICE_ROWS, &mut |part| {
        for (&key, &row) in keys[part.clone()].iter().zip(&rows[part]) {
            let end = &mut ends[bucket(key)];
            sorted[*end] = (key, row);
            *end += 1;
        }
    })
    .await;
    sort_runs(&mut sorted, &ends).await;
    sorted
}

/// Sorts each of the consecutive runs that end at `ends`.
pub(super) async fn sort_runs(keyed: &mut [Keyed], ends: &[usize]) {
    let mut start = 0;
    for &end in ends {
        let run = &mut keyed[start..end];
        if run.len() > SLICE_ROWS {
            merge_sort(run).await;
        } else {
            sort_keyed(run);
        }
        if end / SLICE_ROWS > start / SLICE_ROWS {
            pause().await;
        }
        start = end;
    }
}

/// Sorts a run that is too long for one slice, as when one outlier has left all other keys in one bucket.
async fn merge_sort(run: &mut [Keyed]) {
    in_slices(run.len(), SLICE_ROWS, &mut |part| sort_keyed(&mut run[part])).await;
    let mut width = SLICE_ROWS;
    while width < run.len() {
        for pair in run.chunks_mut(2 * width) {
            if pair.len() > width && pair[width - 1] > pair[width] {
                merge(pair, width).await;
            }
        }
        width *= 2;
    }
}

async fn merge(pair: &mut [Keyed], middle: usize) {
    let first = pair[..middle].to_vec();
    let mut left = 0;
    let mut right = middle;
    in_slices(pair.len(), SLICE_ROWS, &mut |part| {
        for to in part {
            if left == middle || (right < pair.len() && pair[right] < first[left]) {
                pair[to] = pair[right];
                right += 1;
            } else {
                pair[to] = first[left];
                left += 1;
            }
        }
    })
    .await;
}

/// Sorts without pausing.
pub(crate) fn sort_keyed(keyed: &mut [Keyed]) {
    keyed.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
}

/// Returns the least and the greatest, leaving out NaN.
pub(super) fn bounds(numbers: &[f64]) -> (f64, f64) {
    numbers.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &number| {
        (if number < low { number } else { low }, if number > high { number } else { high })
    })
}
