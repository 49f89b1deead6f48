//! Exchanges messages with the parent window, and checks their sender. No other Rust code posts to the host's window.
//!
//! A top-level page is its own parent. A host that shows it in a WebView replaces `postMessage`, and answers with
//! events from the window or from nowhere, as `WKWebViewTransport.swift` of ext-apps does. With no host, the page
//! receives its own messages.

use std::cell::Cell;

use gloo_events::EventListener;
use gloo_utils::window;
use mcp_widget_protocol::method::{Initialize, Request};
use wasm_bindgen::JsValue;

use crate::json;

thread_local! {
    /// Whether the page has received its own handshake. If so, messages that the browser delivers are only echoes.
    static HEARS_ITSELF: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn post(message: &JsValue) {
    if let Ok(Some(parent)) = window().parent() {
        let _ = parent.post_message(message, "*");
    }
}

/// Returns the data of a message event, if it comes from the host.
pub(crate) fn data_of(event: &JsValue) -> Option<JsValue> {
    let parent = window().parent().ok()??;
    let source = json::get(event, "source");
    let data = json::get(event, "data");
    let is_from_parent = source == JsValue::from(&parent);
    if parent != window() {
        return is_from_parent.then_some(data);
    }
    if json::get(&data, "method") == Initialize::METHOD {
        HEARS_ITSELF.set(is_from_parent || HEARS_ITSELF.get());
        return None;
    }
    let is_delivered = json::get(event, "isTrusted").is_truthy();
    let is_from_host =
        if is_delivered { is_from_parent && !HEARS_ITSELF.get() } else { is_from_parent || source.is_null() };
    is_from_host.then_some(data)
}

pub(crate) fn listen(receive: impl Fn(&JsValue) + 'static) -> EventListener {
    EventListener::new(&window(), "message", move |event| data_of(event).iter().for_each(&receive))
}
