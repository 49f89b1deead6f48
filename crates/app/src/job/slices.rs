//! Runs a job in the browser in time slices, and catches its panics.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::hint::black_box;
use std::sync::Once;
use std::task::{Context, Poll};

use js_sys::Array;
use mcp_widget_job::JobError;
use mcp_widget_job::internal::{Execution, Step};
use wasm_bindgen::prelude::*;

use crate::json;

/// The length of a slice, which leaves part of each frame to the page.
const SLICE_MILLIS: f64 = 12.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(function: &mut dyn FnMut(), this: &JsValue, arguments: &Array) -> Result<(), JsValue>;
}

thread_local! {
    static IS_IN_JOB: Cell<bool> = const { Cell::new(false) };
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Awaits `between` after each slice but the last, with the fraction that is done.
pub(super) async fn run<T>(mut execution: Execution<T>, between: impl AsyncFn(f64)) -> Result<T, JobError> {
    loop {
        let slice = poll_fn(|task| match catch_panic(|| run_slice(&mut execution, task)) {
            Ok(step) => step.map(Ok),
            Err(cause) => Poll::Ready(Err(cause)),
        });
        match slice.await {
            Ok(Step::Checkpoint(done)) => between(done).await,
            Ok(Step::End(outcome)) => return outcome,
            Err(cause) => {
                // The panic did not unwind, so the job's values may be inconsistent and must not be dropped.
                std::mem::forget(execution);
                return Err(JobError::Panicked(cause));
            }
        }
    }
}

/// Describes a JavaScript exception. An abort without a panic usually means that memory ran out.
pub(super) fn describe(error: &JsValue) -> String {
    let message = json::get(error, "message").as_string().unwrap_or_default();
    error.as_string().unwrap_or_else(|| format!("it ran out of memory or aborted ({message})"))
}

fn run_slice<T>(execution: &mut Execution<T>, task: &mut Context<'_>) -> Poll<Step<T>> {
    let deadline = now() + SLICE_MILLIS;
    loop {
        let step = execution.poll_step(task);
        if !matches!(step, Poll::Ready(Step::Checkpoint(_))) || now() >= deadline {
            return step;
        }
    }
}

/// Catches a panic in `work`. A panic aborts, which JavaScript sees as an exception. The widget can continue, because a
/// job shares no state with it.
fn catch_panic<R>(mut work: impl FnMut() -> R) -> Result<R, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(
            move |panic| {
                if IS_IN_JOB.get() { PANIC.set(Some(panic.to_string())) } else { usual(panic) }
            },
        ));
    });
    let mut result = None;
    IS_IN_JOB.set(true);
    let thrown = call_through_javascript(&mut || result = Some(work())).err();
    IS_IN_JOB.set(false);
    result.ok_or_else(|| PANIC.take().unwrap_or_else(|| describe(&thrown.unwrap_or_default())))
}

#[inline(never)]
fn call_through_javascript(mut work: &mut dyn FnMut()) -> Result<(), JsValue> {
    // An abort leaves the stack pointer too low. Giving this function a stack frame makes it restore the pointer on
    // return.
    let frame = black_box([0u8; 16]);
    let outcome = apply(&mut work, &JsValue::UNDEFINED, &Array::new());
    black_box(&frame);
    outcome
}
