//! Refetches an output that the host has stripped.
//!
//! An output that is hidden from the model travels in `_meta`, which some hosts remove. The widget then calls the tool
//! again, if the tool is read-only.

use std::rc::Rc;

use mcp_widget_protocol::{JsonObject, ModelReads, OUTPUT_META, Value, Visibility, WHOLE_OUTPUT_ARGUMENT};
use wasm_bindgen_futures::spawn_local;

use super::call::{GRACE, ToolCall};
use super::output::{output, untyped_output};
use super::received::Received;
use crate::call::untyped_tool_params;
use crate::json::Json;
use crate::time::{sleep, unless};
use crate::{App, Call, Error, Tool, ToolState, Watch, json};

pub(super) fn is_possible<T: Tool>() -> bool {
    !matches!(T::MODEL_READS, ModelReads::Output)
        && T::HINTS.read_only
        && !matches!(T::VISIBILITY, Visibility::ModelOnly)
}

/// Returns the call's state, which stays `Running` while the output is refetched.
pub(super) fn follow<T: Tool>(app: &App) -> Watch<ToolState<T::Output>> {
    let session = Rc::downgrade(&app.0);
    app.0.tool.state.map(move |state| match (state.and_then(output), state.ready(), session.upgrade()) {
        (ToolState::Failed(error @ Error::Decode { .. }), Some(result), Some(session)) => {
            let is_fetching = start(App(session), T::NAME, result, error.clone());
            if is_fetching { ToolState::Running } else { ToolState::Failed(error) }
        }
        (typed, ..) => typed,
    })
}

/// Starts the refetch. Returns false if another call would not help, or cannot be made yet.
fn start(app: App, tool: &'static str, stripped: &Received, error: Error) -> bool {
    // The names are compared by suffix, because hosts add their own prefixes.
    let is_other_tool = app.0.tool.name.with(|name| name.as_ref().is_some_and(|name| !name.ends_with(tool)));
    if is_other_tool || stripped.output_in_meta().is_some() {
        return false;
    }
    let stripped = stripped.clone();
    let last = app.0.tool.recovering.replace(Some(stripped.clone()));
    let can_fetch = !app.0.tool.lacks_input.get();
    if last.as_ref() != Some(&stripped) {
        spawn_local(async move {
            let outcome = fetch(&app, tool, error).await;
            let state = &app.0.tool.state;
            // A later result may have come meanwhile.
            if state.with(|state| state.ready() == Some(&stripped)) {
                state.set(
                    outcome.map_or_else(ToolState::Failed, |whole| ToolState::Ready(with_output(&stripped, &whole))),
                );
                app.0.tool.changes.set(());
            }
        });
    }
    can_fetch
}

/// The call's arguments. If they are late, the result's text is shown until they come.
async fn arguments(call: &ToolCall) -> JsonObject {
    if let Ok(arguments) = unless(sleep(GRACE), call.input.wait_for(Clone::clone)).await {
        return arguments;
    }
    call.lacks_input.set(true);
    call.state.set(call.state.get());
    let arguments = call.input.wait_for(Clone::clone).await;
    call.lacks_input.set(false);
    arguments
}

/// Calls the tool again. Fails with `missing` if this result has no output either.
async fn fetch(app: &App, tool: &str, missing: Error) -> Result<Json, Error> {
    let mut arguments = arguments(&app.0.tool).await;
    arguments.insert(WHOLE_OUTPUT_ARGUMENT.into(), true.into());
    let params = untyped_tool_params(tool, Ok(arguments.into()));
    let call = Call::tool(&app.0, params, |_, reply| untyped_output(&reply.into()));
    call.await?.ok_or(missing)
}

/// Adds the output to the stripped result. The rest must not change, because the view state is stored under it.
fn with_output(stripped: &Received, output: &Json) -> Received {
    let mut meta = json::into_object(stripped.json.get("_meta").unwrap_or_default().to_value()).unwrap_or_default();
    meta.insert(OUTPUT_META.into(), output.to_value());
    let mut result = json::into_object(stripped.json.to_value()).unwrap_or_default();
    result.insert("_meta".into(), meta.into());
    Json::from(&Value::Object(result)).into()
}
