//! Keeps the keyboard focus in the widget when the focused element is removed.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    /// When the element under `root` that has the focus is removed, gives the focus to what took its place.
    #[wasm_bindgen(js_name = keepFocus)]
    pub(crate) fn keep_focus(root: &web_sys::HtmlElement);
}
