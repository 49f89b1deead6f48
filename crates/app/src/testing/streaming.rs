//! Streams a call's arguments as a host does while the model writes them.

use js_sys::JSON;
use mcp_widget_protocol::method::{Notification, ToolInputPartial};
use wasm_bindgen::JsValue;

use super::MockHost;
use crate::{Tool, json};

/// About what a model writes between two of a host's notifications.
const CHARACTERS_PER_STEP: usize = 8;

impl MockHost {
    /// Streams `input` a few characters at a time, and lets the widget handle each step.
    ///
    /// Follow it with [`send_input`](Self::send_input).
    pub async fn stream_input<T: Tool>(&self, _tool: T, input: &T::Input) {
        let text = serde_json::to_string(input).expect("the input can be sent as JSON");
        for (end, _) in text.char_indices().step_by(CHARACTERS_PER_STEP).skip(1) {
            self.send_input_prefix(&text[..end]);
            self.settle().await;
        }
    }

    /// Sends a prefix of the arguments' JSON text, with its open strings and brackets closed as a host would.
    ///
    /// Unlike [`send_partial_input`](Self::send_partial_input), this keeps the fields in their written order.
    pub fn send_input_prefix(&self, prefix: &str) {
        // A key without its value, or half of an escape or a literal, cannot be closed, and is left out.
        let mut ends = (1..=prefix.len()).rev().filter(|end| prefix.is_char_boundary(*end));
        let Some(arguments) = ends.find_map(|end| JSON::parse(&closed(&prefix[..end])).ok()) else { return };
        let params = json::object(&[("arguments", &arguments)]);
        let method = JsValue::from(ToolInputPartial::METHOD);
        self.post(&json::object(&[("jsonrpc", &"2.0".into()), ("method", &method), ("params", &params)]));
    }
}

/// Ends the string, the arrays and the objects that are open at the end of `prefix`.
fn closed(prefix: &str) -> String {
    let mut closers = Vec::new();
    let mut characters = prefix.chars();
    while let Some(character) = characters.next() {
        match (character, closers.last()) {
            ('\\', Some('"')) => _ = characters.next(),
            (_, Some(closer)) if character == *closer => _ = closers.pop(),
            (_, Some('"')) => {}
            ('"', _) => closers.push('"'),
            ('[', _) => closers.push(']'),
            ('{', _) => closers.push('}'),
            _ => {}
        }
    }
    prefix.chars().chain(closers.into_iter().rev()).collect()
}
