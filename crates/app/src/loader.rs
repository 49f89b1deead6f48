//! What the page's first script, from `mcp-widget-build`, leaves in `globalThis.McpWidget`. A test page has none.

use js_sys::Function;
use mcp_widget_protocol::Manifest;
use wasm_bindgen::prelude::*;

use crate::json;

fn loader() -> JsValue {
    json::get(&js_sys::global(), "McpWidget")
}

pub(crate) fn has_loader() -> bool {
    loader().is_object()
}

pub(crate) fn call(function: &str, argument: &JsValue) -> Option<JsValue> {
    json::get(&loader(), function).dyn_into::<Function>().ok()?.call1(&loader(), argument).ok()
}

/// The `data:` URL of a file that the widget's `assets` setting lists, by the path that is written there.
pub fn asset(path: &str) -> Option<String> {
    json::get(&json::get(&loader(), "assets"), path).as_string()
}

pub(crate) fn manifest() -> Manifest {
    json::record(&json::get(&loader(), "manifest")).unwrap_or_default().loose()
}

pub(crate) fn show_panics() {
    if has_loader() {
        std::panic::set_hook(Box::new(|panic| drop(call("fail", &panic.to_string().into()))));
    }
}

/// Tells the loader that it need not shake hands itself in order to show a failure.
pub(crate) fn mark_connected() {
    if has_loader() {
        json::set(&loader(), "connected", &true.into());
    }
}
