//! Hooks and components on the mock host, in a browser.

#![cfg(target_arch = "wasm32")]

mod actions;
mod canvas;
mod charts;
mod customize;
mod downloads;
mod fields;
mod forms;
mod grid;
mod hooks;
mod host_hooks;
mod jobs;
mod large_table;
mod model_context;
mod money;
mod opened_file;
mod overlays;
mod picker;
mod pictures;
mod queries;
mod query_options;
mod records;
mod remount;
mod shell;
mod support;
mod table;
mod timestamps;
mod uploads;
mod words;
mod writes;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
