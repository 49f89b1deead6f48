//! The store that saves all of a widget's view state as one JSON document: `{"mcpWidget": 1, "slots": {KEY: …}}`.
//!
//! `openStore` in `js/json.js` holds the slots and chooses where to save them. Nearly every widget has view state, and
//! that code is smaller as JavaScript.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use js_sys::{Function, Promise};
use mcp_widget_protocol::Value;
use mcp_widget_protocol::method::{Request, SetViewState};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::secret::secret_of;
use crate::json::Json;
use crate::reply::check;
use crate::session::{DynStore, Session};
use crate::{Connection, Error, Subscription, Watch, json};

#[wasm_bindgen(module = "/js/json.js")]
extern "C" {
    /// Merges the saved view state into a ChatGPT widget state that the author is setting.
    #[wasm_bindgen(js_name = keepInOpenaiState)]
    pub(crate) fn keep_in_openai_state(state: &JsValue) -> JsValue;

    #[wasm_bindgen(js_name = openStore)]
    fn open_store(uri: &str, send_to_host: JsValue) -> Script;
    #[wasm_bindgen(js_name = sizeIfLeftOut)]
    fn size_if_left_out(store: &Script, key: &str) -> Option<u32>;
    #[wasm_bindgen(js_name = listenToStore)]
    fn listen_to_store(store: &Script, listener: &Closure<dyn Fn()>) -> Function;

    #[derive(Clone)]
    pub(super) type Script;
    #[wasm_bindgen(method)]
    fn get(this: &Script, key: &str) -> JsValue;
    #[wasm_bindgen(method)]
    fn set(this: &Script, key: &str, value: JsValue);
    #[wasm_bindgen(method, js_name = maxBytes)]
    fn max_bytes(this: &Script) -> u32;
    #[wasm_bindgen(method)]
    fn load(this: &Script, known: JsValue);
    #[wasm_bindgen(method, catch)]
    fn flush(this: &Script) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = leaveHost)]
    fn leave_host(this: &Script);
    #[wasm_bindgen(method, getter)]
    fn opening(this: &Script) -> Promise;
}

pub(crate) struct Store {
    session: Weak<Session>,
    pub(super) script: Script,
}

impl Store {
    /// Returns the session's one store, which is made and loaded when it is first needed.
    pub fn of(session: &Rc<Session>) -> Rc<Self> {
        if session.view_state.get().is_none() {
            let store = Rc::new(Self::new(session));
            let _ = session.view_state.set(store.clone());
            store.load();
            session.connection.on_change(move |_| store.load()).forget();
        }
        let view_store: Rc<dyn Any> = session.view_state.get().unwrap_throw().clone();
        view_store.downcast().ok().unwrap_throw()
    }

    fn new(session: &Rc<Session>) -> Self {
        let weak = Rc::downgrade(session);
        let send = Closure::<dyn Fn(JsValue)>::new(move |document| {
            if let Some(session) = weak.upgrade() {
                save_with_host(&session, &document);
            }
        });
        Self { session: Rc::downgrade(session), script: open_store(&session.manifest.uri, send.into_js_value()) }
    }

    /// Waits until any saved state has been found. The tool's result says where to look.
    pub async fn until_loaded(&self) {
        let Some(session) = self.session.upgrade() else { return };
        session.connection.wait_for(|&state| (state != Connection::Connecting).then_some(())).await;
        session.tool.state.wait_for(|state| (!state.is_pending()).then_some(())).await;
        let _ = JsFuture::from(self.script.opening()).await;
    }

    /// Returns a watch of one slot, which is `Null` while the slot is empty.
    pub fn slot(&self, key: String) -> Watch<Value> {
        let parse = |text: &JsValue| Json::parse(&text.as_string().unwrap_or_default()).unwrap_or_default().to_value();
        self.follow(move |script| script.get(&key), parse)
    }

    /// Changes a piece of state at once, and saves it soon. `Null` removes it.
    pub fn set(&self, key: &str, slot: Value) -> Result<(), Error> {
        self.script.set(key, json::to_js(&slot));
        match size_if_left_out(&self.script, key) {
            Some(bytes) => Err(Error::TooLarge { bytes: bytes as usize, max_bytes: self.script.max_bytes() as usize }),
            None => Ok(()),
        }
    }

    /// Watches a value in the store. `read` returns a primitive, so that a change can be detected without decoding.
    fn follow<T: 'static>(&self, read: impl Fn(&Script) -> JsValue + 'static, decode: fn(&JsValue) -> T) -> Watch<T> {
        let script = self.script.clone();
        let first = read(&script);
        Watch::fed_by(decode(&first), |set| {
            let last = RefCell::new(first);
            let listener = Closure::<dyn Fn()>::new(move || {
                let now = read(&script);
                if last.replace(now.clone()) != now {
                    set(decode(&now));
                }
            });
            let stop = listen_to_store(&self.script, &listener);
            Subscription::new(move || {
                let _ = stop.call0(&JsValue::UNDEFINED);
                drop(listener);
            })
        })
    }
}

impl DynStore for Store {
    fn load(&self) {
        let Some(session) = self.session.upgrade() else { return };
        let known = vec![
            (session.connection.get() != Connection::Connecting).into(),
            session.capability("viewState").unwrap_or_default().to_value(),
            session.context.with(|context| context.view_state.clone()).map_or(Value::Null, Value::Object),
            secret_of(&session).into(),
            session.tool.state.with(|state| state.ready().is_some()).into(),
        ];
        self.script.load(json::to_js(&Value::Array(known)));
    }

    fn flush(&self) {
        // ChatGPT's function may throw, which must not crash the widget.
        let _ = self.script.flush();
    }
}

fn save_with_host(session: &Rc<Session>, document: &JsValue) {
    let reply = session.outbox.request(SetViewState::METHOD, json::object(&[("state", document)]), None);
    let store = Store::of(session);
    spawn_local(async move {
        if !reply.await.is_ok_and(|reply| check(&reply).is_ok()) {
            store.script.leave_host();
        }
    });
}
