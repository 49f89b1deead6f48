//! Folds case and accents, for searching.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/intl.js")]
extern "C" {
    #[wasm_bindgen(js_name = fold)]
    fn fold_unicode(text: &str) -> String;
}

/// Text without case and accents, for matching. The browser's Unicode tables do the work, so the widget carries none.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { fold_unicode(text) }
}
