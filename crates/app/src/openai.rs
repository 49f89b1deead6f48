//! Reads `window.openai`, which only ChatGPT defines.

use wasm_bindgen::JsValue;

use crate::json::{self, Json};

pub(crate) fn global() -> JsValue {
    json::get(&js_sys::global(), "openai")
}

pub(crate) fn read(key: &str) -> Option<Json> {
    json::record(&json::get(&global(), key))
}

/// Returns whether ChatGPT is waiting for the user to approve the call. It shows the widget meanwhile, but withholds
/// the arguments.
pub(crate) fn awaits_approval() -> bool {
    global().is_object() && !json::get(&global(), "toolInput").is_object()
}
