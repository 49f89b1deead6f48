use std::pin::pin;
use std::time::Duration;

use futures_channel::oneshot;
use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;

use crate::Subscription;

/// The longest timer. `setTimeout` fires immediately for any greater delay.
pub(crate) const LONGEST_TIMER: u32 = i32::MAX as u32;

pub(crate) fn millis(duration: Duration) -> u32 {
    u32::try_from(duration.as_millis()).unwrap_or(LONGEST_TIMER).min(LONGEST_TIMER)
}

/// Milliseconds since 1970.
pub(crate) fn now() -> u64 {
    js_sys::Date::now() as u64
}

pub(crate) fn sleep(duration: Duration) -> TimeoutFuture {
    TimeoutFuture::new(millis(duration))
}

/// Runs `work` until `interruption` completes.
pub(crate) async fn unless<T, E>(interruption: impl Future<Output = E>, work: impl Future<Output = T>) -> Result<T, E> {
    match select(pin!(work), pin!(interruption)).await {
        Either::Left((value, _)) => Ok(value),
        Either::Right((reason, _)) => Err(reason),
    }
}

/// Runs `work` in the background until the subscription is dropped.
pub(crate) fn spawn_until_dropped(work: impl Future<Output = ()> + 'static) -> Subscription {
    let (stop, stopped) = oneshot::channel::<()>();
    spawn_local(async {
        // The stop signal is polled first, so that stopped work takes no further step.
        let _ = unless(work, stopped).await;
    });
    Subscription::new(|| drop(stop))
}
