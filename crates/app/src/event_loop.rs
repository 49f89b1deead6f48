//! Lets the page draw and take input in the middle of long work.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// These are bound by hand, because enabling web-sys features would make a widget recompile all of Leptos.
#[wasm_bindgen]
extern "C" {
    type MessageChannel;
    #[wasm_bindgen(constructor)]
    fn new() -> MessageChannel;
    #[wasm_bindgen(method, getter)]
    fn port1(this: &MessageChannel) -> MessagePort;
    #[wasm_bindgen(method, getter)]
    fn port2(this: &MessageChannel) -> MessagePort;

    type MessagePort;
    #[wasm_bindgen(method, setter)]
    fn set_onmessage(this: &MessagePort, listener: &Function);
    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_message(this: &MessagePort, message: u8);
    #[wasm_bindgen(method)]
    fn close(this: &MessagePort);
}

/// Completes in a later browser task. A timer would be throttled, especially in a hidden frame.
pub async fn next_task() {
    let channel = MessageChannel::new();
    let message = Promise::new(&mut |resolve, _| {
        channel.port1().set_onmessage(&resolve);
        channel.port2().post_message(0);
    });
    let _ = JsFuture::from(message).await;
    channel.port1().close();
}
