//! The state that every handle of one `App` shares, and its handshake.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use futures_util::future::LocalBoxFuture;
use gloo_timers::callback::Timeout;
use mcp_widget_protocol::method::{InitializeParams, InitializeResult, Notification};
use mcp_widget_protocol::{BRIDGE_VERSION, HostCapabilities, HostContext, Implementation, Manifest, Value};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::bridge::{self, Bridge};
use crate::registry::Registry;
use crate::time::millis;
use crate::tool::ToolCall;
use crate::transport::{Message, Transport};
use crate::view_state::Store;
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

pub(crate) struct Session {
    pub options: Options,
    pub manifest: Manifest,
    pub bridge: Box<dyn Bridge>,
    pub connection: Watch<Connection>,
    pub host: Watch<Host>,
    pub context: Watch<HostContext>,
    pub visible: Watch<bool>,
    pub tool: Rc<ToolCall>,
    pub view_state: Store,
    pub teardown: Registry<TeardownHandler>,
    #[cfg(feature = "tools")]
    pub offered: Registry<crate::offer::Offer>,
    pub transport: Rc<Transport>,
    /// Notifications that wait for the handshake.
    outbox: RefCell<Vec<(&'static str, JsValue)>>,
}

impl Session {
    pub fn start(transport: Transport, manifest: Manifest, options: Options) -> Rc<Self> {
        let transport = Rc::new(transport);
        let session = Rc::new_cyclic(|session: &Weak<Self>| Self {
            bridge: bridge::open(transport.clone(), introduction(&manifest), session.clone()),
            connection: Watch::new(Connection::Connecting),
            host: Watch::new(Host::default()),
            context: Watch::new(HostContext::default()),
            visible: Watch::new(true),
            tool: Rc::new(ToolCall::new(&options)),
            view_state: Store::new(session.clone()),
            teardown: Registry::default(),
            #[cfg(feature = "tools")]
            offered: Registry::default(),
            outbox: RefCell::default(),
            transport,
            manifest,
            options,
        });
        // The result says where the view state is kept.
        let weak = Rc::downgrade(&session);
        let load_view_state = move |(): &()| weak.upgrade().iter().for_each(|session| session.view_state.load());
        session.tool.changes.on_change(load_view_state).forget();
        session.shake_hands();
        session
    }

    fn shake_hands(self: &Rc<Self>) {
        let (greeting, session) = (self.bridge.initialize(), Rc::downgrade(self));
        let impatient = session.clone();
        let timeout = Timeout::new(millis(self.options.handshake_timeout), move || {
            if let Some(session) = impatient.upgrade() {
                session.tool.give_up_on_host();
                session.open(Connection::Unanswered);
            }
        });
        spawn_local(async move {
            let greeting = greeting.await.unwrap_or_default();
            drop(timeout);
            if let Some(session) = session.upgrade() {
                session.greet(json::loose(&greeting));
            }
        });
    }

    fn greet(&self, greeting: InitializeResult) {
        let InitializeResult { host_info, host_capabilities, protocol_version, mut host_context, .. } = greeting;
        self.host.set(Host { info: host_info, capabilities: host_capabilities, protocol_version });
        // A change that overtook the handshake's answer is the newer of the two.
        host_context.merge(self.context.get());
        self.change_context(host_context);
        self.tool.hear_from_host();
        self.view_state.load();
        self.open(Connection::Connected);
    }

    fn open(&self, connection: Connection) {
        for (method, params) in self.outbox.take() {
            self.bridge.notify(method, params);
        }
        self.connection.set(connection);
    }

    pub fn change_context(&self, change: HostContext) {
        let mut context = self.context.get();
        context.merge(change);
        if let Some(info) = &context.tool_info {
            self.tool.learn_name(&info.tool.name);
        }
        self.context.set_if_new(context);
    }

    pub fn receive(&self, data: &JsValue) {
        let Some(message) = self.transport.accept(data) else { return };
        // A host that mounts twice, as React does in development, tears a frame down and goes on using it.
        if matches!(message, Message::Notification { .. }) && self.connection.get() == Connection::Closed {
            self.connection.set(Connection::Connected);
        }
        self.bridge.receive(message);
    }

    pub fn notify<N: Notification>(&self, params: &N::Params) {
        if let Ok(params) = serde_json::to_value(params) {
            self.send_notification(N::METHOD, &params);
        }
    }

    pub fn send_notification(&self, method: &'static str, params: &Value) {
        match self.connection.get() {
            Connection::Connecting => self.outbox.borrow_mut().push((method, json::to_js(params))),
            _ => self.bridge.notify(method, json::to_js(params)),
        }
    }
}

fn introduction(manifest: &Manifest) -> JsValue {
    let mut params = InitializeParams::default();
    params.protocol_version = BRIDGE_VERSION.into();
    params.app_info.name = manifest.name.clone();
    params.app_info.version = manifest.version.clone();
    params.app_capabilities.available_display_modes = manifest.ui.available_display_modes.clone();
    if cfg!(feature = "tools") {
        params.app_capabilities.tools.get_or_insert_default().list_changed = Some(true);
    }
    json::to_js(&serde_json::to_value(params).unwrap_or_default())
}
