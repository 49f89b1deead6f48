//! Drives the `App` of the official bundle, version 1 or 2.
//!
//! The bundle validates what it receives, and drops a whole message for one `null` that its schemas do not allow. This
//! module therefore hands it a valid shell with the host's payload under `_meta`, and decodes the payload leniently in
//! Rust.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Function, Promise, Reflect};
use mcp_widget_protocol::method::*;
use mcp_widget_protocol::{BRIDGE_VERSION, handshake};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortController;

use super::{Bridge, CANCEL_REASON, OnProgress, Reply, read_result};
use crate::json;
use crate::registry::Subscription;
use crate::time::LONGEST_TIMER;
use crate::transport::{Message, Refusal, Transport, own_id};

const PAYLOAD: &str = "mcp-widget/payload";

#[wasm_bindgen]
extern "C" {
    type OfficialApp;
    #[wasm_bindgen(method)]
    fn connect(this: &OfficialApp, transport: &JsValue, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = callServerTool)]
    fn call_server_tool(this: &OfficialApp, params: &JsValue, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = sendMessage)]
    fn send_message(this: &OfficialApp, params: &JsValue, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = updateModelContext)]
    fn update_model_context(this: &OfficialApp, params: &JsValue, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = openLink)]
    fn open_link(this: &OfficialApp, params: &JsValue, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = downloadFile)]
    fn download_file(this: &OfficialApp, params: &JsValue, options: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn request(this: &OfficialApp, request: &JsValue, result_schema: &JsValue, options: &JsValue) -> Promise;

    /// The bundle's `Transport` interface. The bundle sets `onmessage` when it connects.
    type Port;
    #[wasm_bindgen(method)]
    fn onmessage(this: &Port, message: &JsValue);
}

pub(super) fn bundle() -> Option<JsValue> {
    Some(json::get(&js_sys::global(), "ExtApps")).filter(JsValue::is_object)
}

pub(super) struct Official {
    app: OfficialApp,
    port: Port,
    /// A schema that accepts any object.
    any_result: JsValue,
    /// The id and method of each request that awaits its reply, since the shell depends on the method.
    pending: Rc<RefCell<Vec<(u32, String)>>>,
}

impl Official {
    /// Connects the bundle. The widget has already done the handshake, so the bundle's own handshake is answered here
    /// and never leaves the page.
    pub async fn connect(bundle: &JsValue, transport: Transport) -> Self {
        let options = json::object(&[("autoResize", &false.into()), ("webMcpBridge", &false.into())]);
        let arguments = Array::of3(&nobody(), &json::object(&[]), &options);
        let class: Function = json::get(bundle, "App").unchecked_into();
        let app: OfficialApp =
            Reflect::construct(&class, &arguments).expect_throw("ExtApps.App is the official class").unchecked_into();
        let pending = Rc::default();
        let port = port(transport, Rc::clone(&pending));
        JsFuture::from(app.connect(&port, &without_timeout()))
            .await
            .expect_throw("the official bundle takes its answer");
        Self { app, port, any_result: json::get(bundle, "McpUiResourceTeardownResultSchema"), pending }
    }
}

impl Bridge for Official {
    fn request(&self, method: &str, params: JsValue, on_progress: Option<OnProgress>) -> Reply {
        let options = without_timeout();
        let abort = AbortController::new().unwrap_throw();
        json::set(&options, "signal", &abort.signal());
        let on_progress = on_progress.map(|report| {
            Closure::<dyn Fn(JsValue)>::new(move |shell| read_result(&unwrap(&shell)).into_iter().for_each(&*report))
        });
        if let Some(on_progress) = &on_progress {
            json::set(&options, "onprogress", on_progress.as_ref());
        }
        let reply = JsFuture::from(match method {
            CallTool::METHOD => self.app.call_server_tool(&params, &options),
            SendMessage::METHOD => self.app.send_message(&params, &options),
            UpdateModelContext::METHOD => self.app.update_model_context(&params, &options),
            OpenLink::METHOD => self.app.open_link(&params, &options),
            DownloadFile::METHOD => self.app.download_file(&params, &options),
            _ => self.app.request(&call(method, &params), &self.any_result, &options),
        });
        let cancel_on_drop = Subscription::new(move || {
            abort.abort_with_reason(&CANCEL_REASON.into());
            drop(on_progress);
        });
        Box::pin(async move {
            let _cancel_on_drop = cancel_on_drop;
            let shell = reply.await.map_err(|error| {
                let from_host = json::get(&error, "data");
                Refusal::from_js(if from_host.is_object() { &from_host } else { &error })
            })?;
            read_result(&unwrap(&shell))
        })
    }

    fn receive_reply(&self, id: u32, outcome: Result<JsValue, Refusal>) {
        let Some(method) = take(&self.pending, id) else { return };
        let outcome = outcome.map(|result| wrap(&result));
        let reply = Message::Response { id, outcome: outcome.clone() }.to_js();
        match outcome {
            Ok(shell) if method == CallTool::METHOD => json::set(&shell, "content", &Array::new()),
            Ok(_) => {}
            // The bundle rewrites an error's message, but keeps its data.
            Err(refusal) => json::set(&json::get(&reply, "error"), "data", &refusal.to_js()),
        }
        self.port.onmessage(&reply);
    }

    fn receive_progress(&self, id: u32, params: JsValue) {
        let shell = wrap(&params);
        json::set(&shell, "progressToken", &id.into());
        json::set(&shell, "progress", &0.into());
        self.port.onmessage(&Message::Notification { method: RequestProgressed::METHOD.into(), params: shell }.to_js());
    }
}

fn port(transport: Transport, pending: Rc<RefCell<Vec<(u32, String)>>>) -> Port {
    let nothing = Closure::<dyn Fn()>::new(|| {}).into_js_value();
    let port = json::object(&[("start", &nothing), ("close", &nothing)]);
    let own_port: Port = port.clone().unchecked_into();
    let send = Closure::<dyn Fn(JsValue) -> Promise>::new(move |message: JsValue| {
        let method = json::get(&message, "method").as_string().unwrap_or_default();
        match (method.as_str(), own_id(&json::get(&message, "id"))) {
            (Initialize::METHOD, _) => own_port.onmessage(&greeting()),
            (_, Some(id)) => {
                pending.borrow_mut().push((id, method));
                transport.send(&message);
            }
            (RequestCancelled::METHOD, None) => {
                // Version 1 also cancels a request that has been answered.
                let id = own_id(&json::get(&json::get(&message, "params"), "requestId"));
                if id.and_then(|id| take(&pending, id)).is_some() {
                    transport.send(&message);
                }
            }
            _ => {}
        }
        Promise::resolve(&JsValue::UNDEFINED)
    });
    json::set(&port, "send", &send.into_js_value());
    port.unchecked_into()
}

fn greeting() -> JsValue {
    let result = json::object(&[
        ("protocolVersion", &BRIDGE_VERSION.into()),
        ("hostInfo", &nobody()),
        ("hostCapabilities", &json::object(&[])),
        ("hostContext", &json::object(&[])),
    ]);
    Message::Response { id: handshake::ID, outcome: Ok(result) }.to_js()
}

fn nobody() -> JsValue {
    json::object(&[("name", &"".into()), ("version", &"".into())])
}

fn take(pending: &RefCell<Vec<(u32, String)>>, id: u32) -> Option<String> {
    let mut pending = pending.borrow_mut();
    let at = pending.iter().position(|(other, _)| *other == id)?;
    Some(pending.swap_remove(at).1)
}

/// Returns options that disable the bundle's timeout. `Call` has its own, so that both bridges behave alike.
fn without_timeout() -> JsValue {
    json::object(&[("timeout", &LONGEST_TIMER.into())])
}

fn call(method: &str, params: &JsValue) -> JsValue {
    json::object(&[("method", &method.into()), ("params", params)])
}

fn wrap(payload: &JsValue) -> JsValue {
    json::object(&[("_meta", &json::object(&[(PAYLOAD, payload)]))])
}

fn unwrap(shell: &JsValue) -> JsValue {
    json::get(&json::get(shell, "_meta"), PAYLOAD)
}
