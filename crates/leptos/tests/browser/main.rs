//! Hooks and components on the mock host, in a browser.

#![cfg(target_arch = "wasm32")]

mod actions;
mod forms;
mod hooks;
mod picker;
mod pictures;
mod shell;
mod support;
mod table;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
