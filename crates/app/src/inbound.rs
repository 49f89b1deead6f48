//! Dispatches each message from the host to its handler.

use std::rc::Rc;

use futures_util::future::{LocalBoxFuture, join, ready};
use mcp_widget_protocol::method::*;
use mcp_widget_protocol::{JsonObject, handshake};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::json::Json;
use crate::session::Session;
use crate::time::{sleep, unless};
use crate::transport::{Answer, Message, Refusal, response};
use crate::{Connection, json};

/// Handles anything that the host has posted, and ignores what is not JSON-RPC.
pub(crate) fn receive(session: &Rc<Session>, data: &JsValue) {
    if let Some(message) = Message::parse(data) {
        handle(session, message);
    }
}

pub(crate) fn handle(session: &Rc<Session>, message: Message) {
    match message {
        Message::Response { id: handshake::ID, outcome } => session.finish_handshake(outcome),
        Message::Response { id, outcome } => session.outbox.receive_reply(id, outcome),
        Message::Notification { method, params } => on_notification(session, &method, params),
        Message::Request { id, method, params } => {
            let reply = on_request(session, &method, &params);
            let outbox = session.outbox.clone();
            spawn_local(async move { outbox.post(response(&id, &reply.await.map(|result| json::to_js(&result)))) });
        }
    }
}

fn on_notification(session: &Rc<Session>, method: &str, params: JsValue) {
    // A host that mounts twice, as React does in development, tears a frame down and goes on using it.
    if session.connection.get() == Connection::Closed {
        session.connection.set(Connection::Connected);
    }
    if method == RequestProgressed::METHOD {
        return session.outbox.receive_progress(params);
    }
    let Some(params) = Json::from_js(&params) else { return };
    let heard = params.clone();
    match method {
        ToolInputPartial::METHOD => session.tool.receive_partial_input(params),
        ToolInput::METHOD => {
            session.tool.receive_input(json::arguments(&params));
            session.load_view_state();
        }
        ToolFinished::METHOD => session.tool.receive_result(params.into()),
        ToolCancelled::METHOD => session.tool.cancel(params.text("reason").map(Into::into)),
        HostContextChanged::METHOD => session.change_context(params.loose()),
        Teardown::METHOD => spawn_local(tear_down(session.clone())),
        _ => return session.listeners.deliver(method, params, false),
    }
    session.listeners.deliver(method, heard, true);
}

#[cfg_attr(not(feature = "tools"), expect(unused_variables))]
fn on_request(session: &Rc<Session>, method: &str, params: &JsValue) -> Answer {
    let done = || Ok(JsonObject::new().into());
    match method {
        Ping::METHOD => Box::pin(ready(done())),
        Teardown::METHOD => {
            let work = tear_down(session.clone());
            Box::pin(async move {
                work.await;
                done()
            })
        }
        #[cfg(feature = "tools")]
        ListTools::METHOD => Box::pin(ready(Ok(crate::offered::list(&session.offered)))),
        #[cfg(feature = "tools")]
        CallTool::METHOD => crate::offered::call(&session.offered, params),
        _ => Box::pin(ready(Err(Refusal { code: Refusal::METHOD_NOT_FOUND, message: "Method not found".into() }))),
    }
}

async fn tear_down(session: Rc<Session>) {
    // `join_all` would bring in a scheduler for thousands of futures.
    let mut handlers: LocalBoxFuture<'_, ()> = Box::pin(ready(()));
    for handler in session.teardown.iter() {
        let both = join(handlers, handler());
        handlers = Box::pin(async { _ = both.await });
    }
    let _ = unless(sleep(session.options.teardown_timeout), handlers).await;
    session.flush_view_state();
    session.connection.set(Connection::Closed);
}
