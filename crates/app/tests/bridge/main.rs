//! `App` against the mock host, in a browser. Each test runs on ext-apps 1.7.5, ext-apps 2.2.0 and the native bridge.

#![cfg(target_arch = "wasm32")]

#[macro_use]
mod support;

mod audience;
mod calls;
mod capabilities;
mod documents;
mod entrypoints;
mod gateway;
mod handshake;
mod helpers;
mod host_extras;
mod inbound;
mod modalities;
mod offers;
mod opened_file;
mod pictures;
mod properties;
mod real_hosts;
mod streaming;
mod task;
mod tool_state;
mod view_state;
mod wire;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
