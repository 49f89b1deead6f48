//! Holds outgoing messages in order until the bridge has loaded.
//!
//! The official bundle takes longer to evaluate than a widget takes to draw. It therefore has no part in the handshake
//! or in messages that the host starts, and is loaded after the first result is painted, or for the first request.
//! Until then, requests wait here, and so does any message that follows them.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use futures_channel::oneshot;
use js_sys::Promise;
use mcp_widget_protocol::method::{Notification, SizeChanged};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::native::Native;
use super::official::{self, Official};
use super::{Bridge, OnProgress, Reply};
use crate::transport::{Message, Refusal, Transport, own_id};
use crate::{json, loader};

type Waiting = Box<dyn FnOnce(&dyn Bridge)>;

pub(crate) struct Outbox {
    transport: Transport,
    bridge: OnceCell<Box<dyn Bridge>>,
    is_opening: Cell<bool>,
    backlog: RefCell<Vec<Waiting>>,
}

impl Outbox {
    pub fn new(transport: Transport) -> Rc<Self> {
        let (bridge, is_opening, backlog) = Default::default();
        Rc::new(Self { transport, bridge, is_opening, backlog })
    }

    /// Starts loading the bridge, unless that has already been done.
    pub fn open(self: &Rc<Self>) {
        if self.is_opening.replace(true) {
            return;
        }
        let loading = loader::call("loadBridge", &JsValue::UNDEFINED);
        if loading.is_none() && official::bundle().is_none() {
            return self.use_bridge(Box::new(Native::new(self.transport.clone())));
        }
        let this = self.clone();
        spawn_local(async move {
            // The loader shows its own failure, and the widget is then hidden.
            let _ = JsFuture::from(Promise::resolve(&loading.unwrap_or_default())).await;
            if let Some(bundle) = official::bundle() {
                this.use_bridge(Box::new(Official::connect(&bundle, this.transport.clone()).await));
            }
        });
    }

    pub fn request(self: &Rc<Self>, method: &'static str, params: JsValue, on_progress: Option<OnProgress>) -> Reply {
        self.open();
        if let Some(bridge) = self.bridge.get() {
            return bridge.request(method, params, on_progress);
        }
        let (sender, sent) = oneshot::channel();
        self.backlog.borrow_mut().push(Box::new(move |bridge| {
            if !sender.is_canceled() {
                let _ = sender.send(bridge.request(method, params, on_progress));
            }
        }));
        Box::pin(async {
            let closed = |_| Refusal { code: Refusal::INTERNAL, message: "the widget is closed".into() };
            sent.await.map_err(closed)?.await
        })
    }

    pub fn notify(&self, method: &str, params: JsValue) {
        let message = Message::Notification { method: method.into(), params }.to_js();
        // Some hosts hide the frame until they know its size, and a hidden frame loads the bundle late.
        if method == SizeChanged::METHOD {
            self.transport.send(&message);
        } else {
            self.post(message);
        }
    }

    pub fn post(&self, message: JsValue) {
        if self.backlog.borrow().is_empty() {
            return self.transport.send(&message);
        }
        let transport = self.transport.clone();
        self.backlog.borrow_mut().push(Box::new(move |_| transport.send(&message)));
    }

    pub fn receive_reply(&self, id: u32, outcome: Result<JsValue, Refusal>) {
        if let Some(bridge) = self.bridge.get() {
            bridge.receive_reply(id, outcome);
        }
    }

    pub fn receive_progress(&self, params: JsValue) {
        if let Some((bridge, id)) = self.bridge.get().zip(own_id(&json::get(&params, "progressToken"))) {
            bridge.receive_progress(id, params);
        }
    }

    fn use_bridge(&self, bridge: Box<dyn Bridge>) {
        let bridge = self.bridge.get_or_init(|| bridge);
        for waiting in self.backlog.take() {
            waiting(bridge.as_ref());
        }
    }
}
