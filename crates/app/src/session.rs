//! The state that all clones of one `App` share.
//!
//! Parts that few widgets use are created on demand, so that other widgets do not link them.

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
use crate::listeners::Listeners;
use crate::registry::Registry;
use crate::time::millis;
use crate::tool::ToolCall;
use crate::transport::{Refusal, Transport};
use crate::{Options, Watch, json};

/// The state of the widget's connection to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connection {
    /// The handshake is under way. Calls wait.
    Connecting,
    /// The host has answered the handshake.
    Connected,
    /// The handshake has timed out. It is still retried, and calls are sent without it.
    Unanswered,
    /// The host has torn the widget down. Calls fail, unless the host sends another notification.
    Closed,
}

/// The host's name and capabilities, from the handshake.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Host {
    /// The host's name and version.
    pub info: Implementation,
    /// The features that the host declares. Hosts support more than they declare, so treat this as a hint for the UI.
    pub capabilities: HostCapabilities,
    /// The host's version of the bridge protocol.
    pub protocol_version: String,
}

pub(crate) type TeardownHandler = dyn Fn() -> LocalBoxFuture<'static, ()>;

/// The view state store. It is behind a trait so that only widgets with view state link its code.
pub(crate) trait DynStore: Any {
    /// Looks for saved state. Runs whenever more is known about the host or the call, since either may decide where the
    /// state is stored.
    fn load(&self);
    /// Saves before it returns, since the page may be about to be removed.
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
    /// The locale from `App::pin_locale`, which overrides the host's in `context`.
    pub pinned_locale: RefCell<Option<String>>,
    pub visible: Watch<bool>,
    pub has_server: Watch<bool>,
    pub listeners: Listeners,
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
            has_server: Watch::new(true),
            listeners: Listeners::default(),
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

    /// Returns the session's only value of type `T`, and creates it on first use.
    pub fn extension<T: 'static>(&self, make: impl FnOnce() -> Rc<T>) -> Rc<T> {
        let found = self.extensions.borrow().iter().find_map(|extension| extension.clone().downcast().ok());
        found.unwrap_or_else(|| {
            let made = make();
            self.extensions.borrow_mut().push(made.clone());
            made
        })
    }

    /// Returns the host's details. They are decoded on demand, since most widgets never read them.
    pub fn host(&self) -> Watch<Host> {
        self.greeting.view(|greeting| {
            let InitializeResult { host_info, host_capabilities, protocol_version, .. } = greeting.loose();
            Host { info: host_info, capabilities: host_capabilities, protocol_version }
        })
    }

    /// Returns one capability of the host. Reading only one avoids linking the decoder for all of them.
    pub fn capability(&self, name: &str) -> Option<Json> {
        self.greeting.with(|greeting| capability_in(greeting, name))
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

/// Looks a capability up in the host's reply to the handshake.
pub(crate) fn capability_in(greeting: &Json, name: &str) -> Option<Json> {
    greeting.get("hostCapabilities")?.get(name)
}

fn handshake_deadline(session: Weak<Session>, options: &Options) -> Timeout {
    Timeout::new(millis(options.handshake_timeout), move || {
        if let Some(session) = session.upgrade() {
            session.tool.give_up_on_host();
            session.open(Connection::Unanswered);
        }
    })
}
