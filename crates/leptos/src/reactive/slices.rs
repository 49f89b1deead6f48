//! Long computations that can pause. Each is a future that is pending only to offer a pause, and so needs no waker.

use std::ops::Range;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// Lets whoever runs the computation stop here for a while.
pub(crate) fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    std::future::poll_fn(
        move |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
}

/// Calls `work` for each slice of `0..len`, and pauses after each full one. So a small input never pauses.
pub(crate) async fn in_slices(len: usize, size: usize, work: &mut dyn FnMut(Range<usize>)) {
    let mut start = 0;
    while len - start >= size {
        work(start..start + size);
        start += size;
        pause().await;
    }
    work(start..len);
}

/// Runs a computation to its end, without pausing.
pub(crate) fn finish<T>(computation: impl Future<Output = T>) -> T {
    let mut computation = pin!(computation);
    loop {
        if let Poll::Ready(output) = computation.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}
