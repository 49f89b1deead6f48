//! Hooks and components on the mock host, in a browser.

#![cfg(target_arch = "wasm32")]

mod hooks;
mod picker;
mod shell;
mod support;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
