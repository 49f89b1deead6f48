//! Takes over from the loader, which posts the handshake while the widget is being unpacked and buffers the host's
//! messages.

use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::handshake::Posted;
use crate::session::Session;
use crate::transport::Message;
use crate::{inbound, json, loader, parent};

pub(crate) struct HeadStart(JsValue);

impl HeadStart {
    pub fn take() -> Self {
        Self(loader::call("handOver", &JsValue::UNDEFINED).unwrap_or_default())
    }

    pub fn posted(&self) -> Posted {
        let is_set = |key| json::get(&self.0, key).is_truthy();
        Posted { request: is_set("isRequested"), acknowledgement: is_set("isAcknowledged") }
    }

    /// Replays the buffered messages synchronously, so that the view is built only once, with its result. A request may
    /// need a handler that the view has not added yet, so the first request and everything after it wait for a
    /// microtask.
    pub fn replay(self, session: &Rc<Session>) {
        let heard: Array = json::get(&self.0, "heard").dyn_into().unwrap_or_default();
        let mut later = Vec::new();
        for message in heard.iter().filter_map(|event| Message::parse(&parent::data_of(&event)?)) {
            if later.is_empty() && !matches!(message, Message::Request { .. }) {
                inbound::handle(session, message);
            } else {
                later.push(message);
            }
        }
        let session = session.clone();
        spawn_local(async move {
            for message in later {
                inbound::handle(&session, message);
            }
        });
    }
}
