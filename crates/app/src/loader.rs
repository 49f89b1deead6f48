//! Accesses `globalThis.McpWidget`, which the loader script of `mcp-widget-build` defines. A test page has no loader.

use base64::prelude::{BASE64_STANDARD, Engine as _};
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

/// Returns the `data:` URL of a bundled file. `path` must be written as in the widget's `assets` setting.
pub fn asset(path: &str) -> Option<String> {
    json::get(&json::get(&loader(), "assets"), path).as_string()
}

/// Returns the bytes of a bundled file, such as a font for a canvas. See [`asset`].
pub fn asset_bytes(path: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(asset(path)?.split_once(";base64,")?.1).ok()
}

pub(crate) fn manifest() -> Manifest {
    json::record(&json::get(&loader(), "manifest")).unwrap_or_default().loose()
}

pub(crate) fn show_panics() {
    if has_loader() {
        std::panic::set_hook(Box::new(|panic| drop(call("fail", &panic.to_string().into()))));
    }
}

/// Tells the loader that the handshake is done, so that it does not need its own in order to show a failure.
pub(crate) fn mark_connected() {
    if has_loader() {
        json::set(&loader(), "connected", &true.into());
    }
}
