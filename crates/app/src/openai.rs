//! `window.openai`, which only ChatGPT defines.

use wasm_bindgen::JsValue;

use crate::json::{self, Json};

pub(crate) fn global() -> JsValue {
    json::get(&js_sys::global(), "openai")
}

pub(crate) fn read(key: &str) -> Option<Json> {
    json::record(&json::get(&global(), key))
}

/// ChatGPT shows the widget of a tool that needs the user's approval, and holds back its arguments until they give it.
pub(crate) fn awaits_approval() -> bool {
    global().is_object() && !json::get(&global(), "toolInput").is_object()
}
