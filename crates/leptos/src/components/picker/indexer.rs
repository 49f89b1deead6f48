//! Builds the search index of a picker's items. A long list is indexed in slices ahead of time, so that the first
//! keystroke is not delayed.

use std::ops::Range;

use leptos::prelude::*;

use super::matcher::Index;
use crate::fold::fold;
use crate::reactive::{Cached, Stored, after, effect};

/// The number of items in a slice, which is a few milliseconds of work.
const SLICE: usize = 5000;

/// Returns the texts of some items, as [`Index::add_line`] writes them.
type Lines = dyn Fn(Range<usize>) -> Vec<u8> + Send + Sync;

/// Creates the index. `count` must notify whenever the items change. A memo runs only when it is read, so a short list
/// is not indexed before the first keystroke.
pub(super) fn index(count: Cached<usize>, lines: Box<Lines>) -> Cached<Index> {
    let lines = Stored::new(lines);
    let slice = move |start: usize| {
        Cached::uncompared(move || {
            Index::new(fold(str::from_utf8(&lines.read()(start..start + SLICE)).unwrap_or_default()))
        })
    };
    let slices = Cached::uncompared(move || (0..count.get()).step_by(SLICE).map(slice).collect::<Vec<_>>());
    let index = Cached::uncompared(move || {
        let mut index = Index::default();
        for slice in slices.read().iter() {
            index.append(&slice.read());
        }
        index
    });
    effect(move || {
        if count.get() > SLICE {
            prepare(slices, index);
        }
    });
    index
}

/// Indexes one slice in each browser task, and then joins the slices.
fn prepare(slices: Cached<Vec<Cached<Index>>>, index: Cached<Index>) {
    let prepared = Trigger::new();
    let mut count = 0;
    effect(move || {
        prepared.track();
        let next = count;
        count += 1;
        after(0, move || match untrack(|| slices.read()).get(next) {
            Some(slice) => {
                untrack(|| slice.track());
                prepared.notify();
            }
            None => untrack(|| index.track()),
        });
    });
}
