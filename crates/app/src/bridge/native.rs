//! The bridge for `bridge = "native"`. It puts the same messages on the wire as the official code does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_channel::oneshot;
use mcp_widget_protocol::handshake;
use mcp_widget_protocol::method::{Notification, RequestCancelled};
use wasm_bindgen::JsValue;

use super::{Bridge, CANCEL_REASON, OnProgress, Reply, read_result};
use crate::json::{self, Json};
use crate::registry::Subscription;
use crate::transport::{Message, Refusal, Transport};

pub(super) struct Native {
    transport: Transport,
    next_id: Cell<u32>,
    pending: Rc<RefCell<Vec<Pending>>>,
}

struct Pending {
    id: u32,
    reply: oneshot::Sender<Result<JsValue, Refusal>>,
    on_progress: Option<OnProgress>,
}

impl Native {
    pub fn new(transport: Transport) -> Self {
        Self { transport, next_id: Cell::new(handshake::ID + 1), pending: Rc::default() }
    }
}

impl Bridge for Native {
    fn request(&self, method: &str, params: JsValue, on_progress: Option<OnProgress>) -> Reply {
        let id = self.next_id.replace(self.next_id.get().wrapping_add(1));
        if on_progress.is_some() {
            let meta = Some(json::get(&params, "_meta")).filter(json::is_record).unwrap_or_else(|| json::object(&[]));
            json::set(&meta, "progressToken", &id.into());
            json::set(&params, "_meta", &meta);
        }
        let (reply, receiver) = oneshot::channel();
        self.pending.borrow_mut().push(Pending { id, reply, on_progress });
        self.transport.send(&Message::Request { id: id.into(), method: method.into(), params }.to_js());

        let pending = self.pending.clone();
        let transport = self.transport.clone();
        let cancel_on_drop = Subscription::new(move || {
            if take(&pending, id).is_some() {
                let params = json::object(&[("requestId", &id.into()), ("reason", &CANCEL_REASON.into())]);
                transport.send(&Message::Notification { method: RequestCancelled::METHOD.into(), params }.to_js());
            }
        });
        Box::pin(async move {
            let _cancel_on_drop = cancel_on_drop;
            let Ok(outcome) = receiver.await else { unreachable!("a pending request is only removed to answer it") };
            read_result(&outcome?)
        })
    }

    fn receive_reply(&self, id: u32, outcome: Result<JsValue, Refusal>) {
        if let Some(request) = take(&self.pending, id) {
            let _ = request.reply.send(outcome);
        }
    }

    fn receive_progress(&self, id: u32, params: JsValue) {
        let listener = self.pending.borrow().iter().find(|request| request.id == id).map(|it| it.on_progress.clone());
        if let Some((on_progress, params)) = listener.flatten().zip(Json::from_js(&params)) {
            on_progress(params);
        }
    }
}

fn take(pending: &RefCell<Vec<Pending>>, id: u32) -> Option<Pending> {
    let mut pending = pending.borrow_mut();
    let at = pending.iter().position(|request| request.id == id)?;
    Some(pending.swap_remove(at))
}
