//! The state that every handle of one `App` shares.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use futures_util::future::LocalBoxFuture;
use gloo_timers::callback::Timeout;
use mcp_widget_protocol::method::{InitializeResult, Notification};
use mcp_widget_protocol::{HostCapabilities, HostContext, Implementation, Manifest, Value};
use wasm_bindgen::JsValue;

use crate::bridge::Outbox;
use crate::handshake::{Handshake, Posted};
use crate::json::Json;
use crate::registry::Registry;
use crate::time::millis;
use crate::tool::ToolCall;
use crate::transport::{Refusal, Transport};
use crate::{Options, Watch, json};

/// Where the link to the host stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connection {
    /// The handshake is under way. Calls wait.
    Connecting,
    /// The host has answered the handshake.
    Connected,
    /// The handshake has had no answer in time. It is still repeated, and calls go out without it.
    Unanswered,
    /// The host has torn the widget down. Calls fail, unless the host speaks again.
    Closed,
}

/// What the host said of itself in the handshake.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Host {
    /// Its name and version.
    pub info: Implementation,
    /// What it claims to support. Hosts handle more than they claim, so take this as a hint for the UI.
    pub capabilities: HostCapabilities,
    /// The version of the bridge that it speaks.
    pub protocol_version: String,
}

pub(crate) type TeardownHandler = dyn Fn() -> LocalBoxFuture<'static, ()>;

/// Keeps the view state. Behind a trait, its code is only in a widget that has some.
pub(crate) trait DynStore: Any {
    /// Runs whenever more is known of the host or of the call, either of which may decide where the state is.
    fn load(&self);
    /// Saves before it returns, since the page may be about to go.
    fn flush(&self);
}

pub(crate) struct Session {
    pub options: Options,
    pub manifest: Manifest,
    pub outbox: Rc<Outbox>,
    pub connection: Watch<Connection>,
    /// The host's answer to the handshake.
    pub greeting: Watch<Json>,
    pub context: Watch<HostContext>,
    /// It takes the place of the host's in `context`.
    pub pinned_locale: RefCell<Option<String>>,
    pub visible: Watch<bool>,
    pub tool: Rc<ToolCall>,
    pub view_state: OnceCell<Rc<dyn DynStore>>,
    pub teardown: Registry<TeardownHandler>,
    #[cfg(feature = "tools")]
    pub offered: Registry<crate::offered::Offer>,
    /// Parts that only some widgets use, such as the cache. Each is made on demand, so the others do not link it.
    extensions: RefCell<Vec<Rc<dyn Any>>>,
    handshake: Handshake,
    handshake_deadline: Cell<Option<Timeout>>,
    /// Notifications that wait for the handshake.
    early_notifications: RefCell<Vec<(&'static str, JsValue)>>,
}

impl Session {
    pub fn start(transport: Transport, manifest: Manifest, options: Options, posted: Posted) -> Rc<Self> {
        let session = Rc::new_cyclic(|session: &Weak<Self>| Self {
            outbox: Outbox::new(transport.clone()),
            connection: Watch::new(Connection::Connecting),
            greeting: Watch::new(Json::default()),
            context: Watch::new(HostContext::default()),
            pinned_locale: RefCell::new(None),
            visible: Watch::new(true),
            tool: Rc::new(ToolCall::new(&options)),
            view_state: OnceCell::new(),
            teardown: Registry::default(),
            #[cfg(feature = "tools")]
            offered: Registry::default(),
            extensions: RefCell::default(),
            early_notifications: RefCell::default(),
            handshake: Handshake::start(transport, &manifest, posted),
            handshake_deadline: Cell::new(Some(handshake_deadline(session.clone(), &options))),
            manifest,
            options,
        });
        // The result says where the view state is kept.
        let weak = Rc::downgrade(&session);
        let load_view_state = move |(): &()| weak.upgrade().iter().for_each(|session| session.load_view_state());
        session.tool.changes.on_change(load_view_state).forget();
        session
    }

    pub fn finish_handshake(&self, answer: Result<JsValue, Refusal>) {
        let refusal = answer.as_ref().err().map(|refusal| refusal.message.clone());
        let Some(greeting) = self.handshake.finish(answer) else { return };
        self.handshake_deadline.take();
        let mut host_context: HostContext = greeting.get("hostContext").unwrap_or_default().loose();
        self.greeting.set(greeting);
        // A change that overtook the handshake's answer is the newer of the two.
        host_context.merge(self.context.get());
        self.change_context(host_context);
        self.tool.hear_from_host(refusal);
        self.load_view_state();
        self.open(Connection::Connected);
    }

    /// The session's one value of a type.
    pub fn extension<T: 'static>(&self, make: impl FnOnce() -> Rc<T>) -> Rc<T> {
        let found = self.extensions.borrow().iter().find_map(|extension| extension.clone().downcast().ok());
        found.unwrap_or_else(|| {
            let made = make();
            self.extensions.borrow_mut().push(made.clone());
            made
        })
    }

    /// Decoded for whoever asks, since most widgets never do.
    pub fn host(&self) -> Watch<Host> {
        self.greeting.view(|greeting| {
            let InitializeResult { host_info, host_capabilities, protocol_version, .. } = greeting.loose();
            Host { info: host_info, capabilities: host_capabilities, protocol_version }
        })
    }

    pub fn load_view_state(&self) {
        if let Some(view_store) = self.view_state.get() {
            view_store.load();
        }
    }

    pub fn flush_view_state(&self) {
        if let Some(view_store) = self.view_state.get() {
            view_store.flush();
        }
    }

    fn open(&self, connection: Connection) {
        for (method, params) in self.early_notifications.take() {
            self.outbox.notify(method, params);
        }
        self.connection.set(connection);
    }

    pub fn change_context(&self, change: HostContext) {
        let mut context = self.context.get();
        context.merge(change);
        context.locale = self.pinned_locale.borrow().clone().or(context.locale);
        if let Some(info) = &context.tool_info {
            self.tool.learn_name(&info.tool.name);
        }
        self.context.set_if_new(context);
    }

    pub fn notify<N: Notification>(&self, params: &N::Params) {
        if let Ok(params) = serde_json::to_value(params) {
            self.send_notification(N::METHOD, &params);
        }
    }

    pub fn send_notification(&self, method: &'static str, params: &Value) {
        match self.connection.get() {
            Connection::Connecting => self.early_notifications.borrow_mut().push((method, json::to_js(params))),
            _ => self.outbox.notify(method, json::to_js(params)),
        }
    }
}

fn handshake_deadline(session: Weak<Session>, options: &Options) -> Timeout {
    Timeout::new(millis(options.handshake_timeout), move || {
        if let Some(session) = session.upgrade() {
            session.tool.give_up_on_host();
            session.open(Connection::Unanswered);
        }
    })
}
