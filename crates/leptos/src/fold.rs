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

/// Returns whether `fold(text)` contains `folded`. It makes no copy of ASCII text, since a filter asks for every row.
pub(crate) fn contains_folded(text: &str, folded: &str) -> bool {
    if !text.is_ascii() {
        return fold_unicode(text).contains(folded);
    }
    let text = text.as_bytes();
    let wanted = folded.as_bytes();
    // The loops are plain, because a size-optimized build does not inline iterator steps.
    let mut start = 0;
    let mut matched = 0;
    while matched < wanted.len() && start + matched < text.len() {
        if text[start + matched].to_ascii_lowercase() == wanted[matched] {
            matched += 1;
        } else {
            start += 1;
            matched = 0;
        }
    }
    matched == wanted.len()
}

/// Returns whether `fold(text)` equals `folded`, apart from spaces around either.
pub(crate) fn equals_folded(text: &str, folded: &str) -> bool {
    let folded = folded.trim();
    if text.is_ascii() { text.trim().eq_ignore_ascii_case(folded) } else { fold_unicode(text).trim() == folded }
}
