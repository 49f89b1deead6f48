//! Runs a job in a web worker, which has its own instance of the widget's module.
//!
//! A function pointer tells the worker which job to run. It is the same in every instance, so jobs need no
//! registration. `js/workers.js` of `mcp-widget-build` manages the workers.

use js_sys::{Promise, Uint8Array};
use mcp_widget_job::internal::{Execution, decode, encode, encode_outcome};
use mcp_widget_job::{Job, JobError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortController, AbortSignal};

use super::{OnProgress, slices};
use crate::next_task;
use crate::{Subscription, loader};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = McpWidget, js_name = runInWorker)]
    fn run_in_worker(entry: usize, input: Uint8Array, report: &JsValue, cancellation: &AbortSignal) -> Promise;

    // These functions exist only in the worker.
    #[wasm_bindgen(js_namespace = McpWidgetJob, js_name = takeInput)]
    fn take_input() -> Vec<u8>;
    #[wasm_bindgen(js_namespace = McpWidgetJob)]
    fn report(done: f64);
    #[wasm_bindgen(js_namespace = McpWidgetJob)]
    fn finish(outcome: Uint8Array);
    #[wasm_bindgen(js_namespace = McpWidgetJob)]
    fn fail(cause: &str);
}

pub(super) async fn is_available() -> bool {
    let Some(answer) = loader::call("hasWorkers", &JsValue::UNDEFINED) else { return false };
    JsFuture::from(answer.unchecked_into::<Promise>()).await.is_ok_and(|answer| answer.is_truthy())
}

pub(super) async fn run<J: Job>(input: J::Input, on_progress: OnProgress) -> Result<J::Output, JobError> {
    let encoded = encode(&input, usize::MAX).map(|bytes| Uint8Array::from(&bytes[..]));
    let encoded = encoded.map_err(|error| JobError::Unavailable(format!("its input cannot be encoded: {error}")))?;
    drop(input);
    let reply = exchange(serve::<J>, encoded, on_progress).await?;
    // Copying a large output is slow, so each copy gets its own browser task.
    next_task().await;
    let outcome = decode(&reply);
    drop(reply);
    next_task().await;
    outcome.map_err(|cause| JobError::Unavailable(format!("its output cannot be decoded: {cause}")))?
}

async fn exchange(entry: fn(), input: Uint8Array, on_progress: OnProgress) -> Result<Vec<u8>, JobError> {
    let report = Closure::<dyn Fn(f64)>::new(move |done| on_progress(done));
    let controller = AbortController::new().unwrap_throw();
    let reply = run_in_worker(entry as usize, input, report.as_ref(), &controller.signal());
    let _cancel_on_drop = Subscription::new(move || controller.abort());
    match JsFuture::from(reply).await {
        Ok(outcome) => Ok(outcome.unchecked_into::<Uint8Array>().to_vec()),
        Err(cause) => Err(JobError::Panicked(slices::describe(&cause))),
    }
}

/// The worker calls this with the `entry` that [`exchange`] has sent.
#[wasm_bindgen]
#[allow(unsafe_code)]
pub fn mcp_widget_serve_job(entry: usize) {
    // SAFETY: `entry` was a `fn()` in the page. That is an index into the module's table, which is the same in every
    // instance.
    let entry: fn() = unsafe { std::mem::transmute(entry) };
    entry();
}

fn serve<J: Job>() {
    spawn_local(async {
        let input = decode(&take_input());
        let outcome = match input {
            Ok(input) => slices::run(Execution::new::<J>(input), async |done| report(done)).await,
            Err(cause) => Err(JobError::Unavailable(format!("its input cannot be decoded: {cause}"))),
        };
        match outcome {
            // `fail` terminates the worker, which frees the memory that the job leaked.
            Err(JobError::Panicked(cause)) => fail(&cause),
            outcome => finish(Uint8Array::from(&encode_outcome(&outcome)[..])),
        }
    });
}
