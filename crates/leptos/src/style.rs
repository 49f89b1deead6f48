//! Each component adds its own rules when it is first shown, so a widget carries only those of the components it uses.

use std::cell::RefCell;

use gloo_utils::{document, head};
use wasm_bindgen::UnwrapThrowExt;

thread_local! {
    static ADDED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// Includes a style sheet from beside the calling file, minified at compile time.
macro_rules! minified {
    ($file:literal) => {{
        const SOURCE: &[u8] = include_bytes!($file);
        const PADDED: ([u8; SOURCE.len()], usize) = $crate::minify::minify(SOURCE);
        static BYTES: [u8; PADDED.1] = *PADDED.0.first_chunk().expect("it has only become shorter");
        const { $crate::minify::as_text(&BYTES) }
    }};
}

macro_rules! use_style {
    ($file:literal) => {
        $crate::style::add_with_base($crate::style::minified!($file))
    };
}

pub(crate) use {minified, use_style};

pub(crate) fn add_with_base(css: &'static str) {
    if ADDED.with_borrow(Vec::is_empty) {
        add(minified!("style.css"));
    }
    add(css);
}

fn add(css: &'static str) {
    if ADDED.with_borrow(|added| added.iter().any(|other| std::ptr::eq(*other, css))) {
        return;
    }
    ADDED.with_borrow_mut(|added| added.push(css));
    let style = document().create_element("style").unwrap_throw();
    // In a layer, the rules yield to any of the author's, however specific they are.
    style.set_text_content(Some(&format!("@layer mcp-widget {{{css}}}")));
    let _ = head().append_child(&style);
}
