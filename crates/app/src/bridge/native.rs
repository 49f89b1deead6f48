//! `bridge = "native"`. It puts the same messages on the wire as the official code does.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use futures_channel::oneshot;
use mcp_widget_protocol::method::{
    Initialize, Initialized, Notification, Request, RequestCancelled, RequestProgressed,
};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::{Bridge, CANCEL_REASON, Handler, OnProgress, Reply};
use crate::json;
use crate::registry::Subscription;
use crate::transport::{Message, Refusal, Transport, own_id, response};

pub(super) struct Native {
    transport: Rc<Transport>,
    introduction: JsValue,
    handler: Weak<dyn Handler>,
    next_id: Cell<u32>,
    pending: Rc<RefCell<Vec<Pending>>>,
}

struct Pending {
    id: u32,
    reply: oneshot::Sender<Result<JsValue, Refusal>>,
    on_progress: Option<OnProgress>,
}

impl Native {
    pub fn new(transport: Rc<Transport>, introduction: JsValue, handler: Weak<dyn Handler>) -> Self {
        Self { transport, introduction, handler, next_id: Cell::new(0), pending: Rc::default() }
    }

    fn report_progress(&self, params: JsValue) {
        let token = own_id(&json::get(&params, "progressToken"));
        let listener =
            self.pending.borrow().iter().find(|request| Some(request.id) == token).map(|r| r.on_progress.clone());
        if let Some(on_progress) = listener.flatten() {
            on_progress(json::from_js(params));
        }
    }
}

impl Bridge for Native {
    fn initialize(&self) -> Reply {
        let reply = self.request(Initialize::METHOD, self.introduction.clone(), None);
        let transport = self.transport.clone();
        Box::pin(async move {
            let result = reply.await;
            notify(&transport, Initialized::METHOD, json::object(&[]));
            result
        })
    }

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

        let (pending, transport) = (self.pending.clone(), self.transport.clone());
        let cancel_on_drop = Subscription::new(move || {
            if take(&pending, id).is_some() {
                let params = json::object(&[("requestId", &id.into()), ("reason", &CANCEL_REASON.into())]);
                notify(&transport, RequestCancelled::METHOD, params);
            }
        });
        Box::pin(async move {
            let _cancel_on_drop = cancel_on_drop;
            let Ok(outcome) = receiver.await else { unreachable!("a pending request is only removed to answer it") };
            outcome.map(json::from_js)
        })
    }

    fn notify(&self, method: &str, params: JsValue) {
        notify(&self.transport, method, params);
    }

    fn receive(&self, message: Message) {
        let Some(handler) = self.handler.upgrade() else { return };
        match message {
            Message::Response { id, outcome } => {
                drop(take(&self.pending, id).map(|request| request.reply.send(outcome)))
            }
            Message::Notification { method, params } if method == RequestProgressed::METHOD => {
                self.report_progress(params)
            }
            Message::Notification { method, params } => handler.on_notification(&method, json::from_js(params)),
            Message::Request { id, method, params } => {
                let (reply, transport) = (handler.on_request(&method, json::from_js(params)), self.transport.clone());
                spawn_local(
                    async move { transport.send(&response(&id, &reply.await.map(|result| json::to_js(&result)))) },
                );
            }
        }
    }
}

fn take(pending: &RefCell<Vec<Pending>>, id: u32) -> Option<Pending> {
    let mut pending = pending.borrow_mut();
    let at = pending.iter().position(|request| request.id == id)?;
    Some(pending.swap_remove(at))
}

fn notify(transport: &Transport, method: &str, params: JsValue) {
    transport.send(&Message::Notification { method: method.into(), params }.to_js());
}
