//! `bridge = "ext-apps"`: drives the `App` of the official bundle, version 1 or 2.
//!
//! The bundle validates what it receives and drops a whole message for one `null`. So it is handed a valid shell with
//! the host's own payload under `_meta`, which comes back out here to be decoded loosely.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::{Array, Function, Promise, Reflect};
use mcp_widget_protocol::method::*;
use mcp_widget_protocol::{BRIDGE_VERSION, Value};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::AbortController;

use super::{Bridge, CANCEL_REASON, Handler, OnProgress, Reply};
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
    #[wasm_bindgen(method)]
    fn notification(this: &OfficialApp, notification: &JsValue);
    #[wasm_bindgen(method, js_name = removeRequestHandler)]
    fn remove_request_handler(this: &OfficialApp, method: &str);
    #[wasm_bindgen(method, js_name = removeNotificationHandler)]
    fn remove_notification_handler(this: &OfficialApp, method: &str);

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
    /// `connect` keeps the host's answer to itself.
    greeting: Rc<RefCell<JsValue>>,
}

impl Official {
    pub fn new(bundle: &JsValue, transport: Rc<Transport>, introduction: &JsValue, handler: Weak<dyn Handler>) -> Self {
        let options = json::object(&[("autoResize", &false.into()), ("webMcpBridge", &false.into())]);
        let arguments =
            Array::of3(&json::get(introduction, "appInfo"), &json::get(introduction, "appCapabilities"), &options);
        let class: Function = json::get(bundle, "App").unchecked_into();
        let app: OfficialApp =
            Reflect::construct(&class, &arguments).expect_throw("ExtApps.App is the official class").unchecked_into();
        route_to(&app, handler);
        let pending = Rc::default();
        Self {
            port: port(transport, Rc::clone(&pending)),
            any_result: json::get(bundle, "McpUiResourceTeardownResultSchema"),
            greeting: Rc::default(),
            app,
            pending,
        }
    }

    fn result_shell(&self, method: &str, result: JsValue) -> JsValue {
        let shell = wrap(&result);
        if method == CallTool::METHOD {
            json::set(&shell, "content", &Array::new());
        } else if method == Initialize::METHOD {
            json::set(&shell, "protocolVersion", &BRIDGE_VERSION.into());
            json::set(&shell, "hostInfo", &json::object(&[("name", &"".into()), ("version", &"".into())]));
            json::set(&shell, "hostCapabilities", &json::object(&[]));
            json::set(&shell, "hostContext", &json::object(&[]));
            self.greeting.replace(result);
        }
        shell
    }
}

impl Bridge for Official {
    fn initialize(&self) -> Reply {
        let connected = JsFuture::from(self.app.connect(&self.port, &without_timeout()));
        let greeting = self.greeting.clone();
        Box::pin(async move {
            connected.await.map_err(|error| Refusal::from_js(&error))?;
            Ok(json::from_js(greeting.take()))
        })
    }

    fn request(&self, method: &str, params: JsValue, on_progress: Option<OnProgress>) -> Reply {
        let options = without_timeout();
        let abort = AbortController::new().unwrap_throw();
        json::set(&options, "signal", &abort.signal());
        let on_progress =
            on_progress.map(|report| Closure::<dyn Fn(JsValue)>::new(move |shell| report(unwrap(&shell))));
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
            reply.await.map(|shell| unwrap(&shell)).map_err(|error| {
                let from_host = json::get(&error, "data");
                Refusal::from_js(if from_host.is_object() { &from_host } else { &error })
            })
        })
    }

    fn notify(&self, method: &str, params: JsValue) {
        self.app.notification(&call(method, &params));
    }

    fn receive(&self, message: Message) {
        let shell = match message {
            Message::Request { id, method, params } => Message::Request { id, method, params: wrap(&params) }.to_js(),
            Message::Notification { method, params } => {
                let shell = wrap(&params);
                if method == RequestProgressed::METHOD {
                    let Some(token) = own_id(&json::get(&params, "progressToken")) else { return };
                    json::set(&shell, "progressToken", &token.into());
                    json::set(&shell, "progress", &0.into());
                }
                Message::Notification { method, params: shell }.to_js()
            }
            Message::Response { id, outcome } => {
                let Some(method) = take(&self.pending, id) else { return };
                let outcome = outcome.map(|result| self.result_shell(&method, result));
                let shell = Message::Response { id, outcome: outcome.clone() }.to_js();
                if let Err(refusal) = outcome {
                    // The bundle rewrites an error's message, but keeps its data.
                    json::set(&json::get(&shell, "error"), "data", &refusal.to_js());
                }
                shell
            }
        };
        self.port.onmessage(&shell);
    }
}

/// Sends every request and notification of the host to `handler`, in place of the bundle's own handlers.
fn route_to(app: &OfficialApp, handler: Weak<dyn Handler>) {
    app.remove_request_handler(Ping::METHOD);
    app.remove_notification_handler(HostContextChanged::METHOD);
    app.remove_notification_handler(RequestCancelled::METHOD);
    let parts = |message: JsValue| {
        (json::get(&message, "method").as_string().unwrap_or_default(), unwrap(&json::get(&message, "params")))
    };

    let listener = handler.clone();
    let on_notification = Closure::<dyn Fn(JsValue)>::new(move |message| {
        let (method, params) = parts(message);
        if let Some(handler) = listener.upgrade() {
            handler.on_notification(&method, params);
        }
    });
    json::set(app, "fallbackNotificationHandler", &on_notification.into_js_value());

    let on_request = Closure::<dyn Fn(JsValue) -> Option<Promise>>::new(move |message| {
        let (method, params) = parts(message);
        let reply = handler.upgrade()?.on_request(&method, params);
        Some(future_to_promise(async { reply.await.map(|result| json::to_js(&result)).map_err(|error| error.to_js()) }))
    });
    json::set(app, "fallbackRequestHandler", &on_request.into_js_value());
}

fn port(transport: Rc<Transport>, pending: Rc<RefCell<Vec<(u32, String)>>>) -> Port {
    let transport = Rc::downgrade(&transport);
    let send = Closure::<dyn Fn(JsValue) -> Promise>::new(move |message: JsValue| {
        let method = json::get(&message, "method").as_string();
        let mut is_wanted = true;
        match (method, own_id(&json::get(&message, "id"))) {
            (Some(method), Some(id)) => pending.borrow_mut().push((id, method)),
            (Some(method), None) if method == RequestCancelled::METHOD => {
                // Version 1 also cancels a request that has been answered.
                let id = own_id(&json::get(&json::get(&message, "params"), "requestId"));
                is_wanted = id.and_then(|id| take(&pending, id)).is_some();
            }
            _ => {}
        }
        if let Some(transport) = transport.upgrade().filter(|_| is_wanted) {
            transport.send(&message);
        }
        Promise::resolve(&JsValue::UNDEFINED)
    });
    let nothing = Closure::<dyn Fn()>::new(|| {}).into_js_value();
    json::object(&[("send", &send.into_js_value()), ("start", &nothing), ("close", &nothing)]).unchecked_into()
}

fn take(pending: &RefCell<Vec<(u32, String)>>, id: u32) -> Option<String> {
    let mut pending = pending.borrow_mut();
    let at = pending.iter().position(|(other, _)| *other == id)?;
    Some(pending.swap_remove(at).1)
}

/// Time-outs are kept above the bridge, so that both bridges behave alike.
fn without_timeout() -> JsValue {
    json::object(&[("timeout", &LONGEST_TIMER.into())])
}

fn call(method: &str, params: &JsValue) -> JsValue {
    json::object(&[("method", &method.into()), ("params", params)])
}

fn wrap(payload: &JsValue) -> JsValue {
    json::object(&[("_meta", &json::object(&[(PAYLOAD, payload)]))])
}

fn unwrap(shell: &JsValue) -> Value {
    json::from_js(json::get(&json::get(shell, "_meta"), PAYLOAD))
}
