//! Keeps the index of a picker's items. A long list is indexed in slices while the user reads, and not at the first
//! keystroke.

use std::ops::Range;
use std::time::Duration;

use futures_util::future::abortable;
use gloo_timers::future::sleep;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::matcher::Index;
use crate::reactive::effect;
use crate::reactive::{Cached, Stored};
use crate::fold::fold;
use crate::hooks::{CancelOnDrop, hold};

/// A few milliseconds of work.
const SLICE: usize = 5000;

/// Gives the texts of some items, as [`Index::add_line`] writes them.
type Lines = dyn Fn(Range<usize>) -> Vec<u8> + Send + Sync;

/// `count` must change whenever the items do. A memo runs only once it is read, so a short list is not folded before
/// the first keystroke.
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
            let (work, cancel) = abortable(prepare(slices, index));
            hold(CancelOnDrop(cancel));
            spawn_local(async { _ = work.await });
        }
    });
    index
}

async fn prepare(slices: Cached<Vec<Cached<Index>>>, index: Cached<Index>) {
    for at in 0.. {
        sleep(Duration::ZERO).await;
        match untrack(|| slices.read()).get(at) {
            Some(slice) => untrack(|| slice.track()),
            None => return untrack(|| index.track()),
        }
    }
}
