//! Each component adds its own rules when it is first shown, so a widget carries only those of the components it uses.

use std::cell::RefCell;

use gloo_utils::{document, head};
use wasm_bindgen::UnwrapThrowExt;

thread_local! {
    static ADDED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn use_style(css: &'static str) {
    if ADDED.with_borrow(Vec::is_empty) {
        add(include_str!("style.css"));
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
