//! A mock host for `wasm-pack test`. It speaks the real protocol with a real [`App`], over a message channel.
//!
//! ```no_run
//! # use mcp_widget::{Empty, Tool, testing::MockHost};
//! # struct Count;
//! # impl Tool for Count {
//! #     const NAME: &str = "count";
//! #     const DESCRIPTION: &str = "";
//! #     type Input = Empty;
//! #     type Output = std::collections::HashMap<String, u32>;
//! # }
//! # async fn test() {
//! let host = MockHost::new();
//! host.stub(Count, |_| Ok([("apples".into(), 3)].into()));
//! let app = host.connect();
//!
//! assert_eq!(app.call(Count, &Empty {}).await.unwrap()["apples"], 3);
//! app.send_message("Three apples").await.unwrap();
//! assert_eq!(host.messages(), ["Three apples"]);
//! # }
//! ```

mod document;
mod file;
mod notifications;
mod record;
mod replies;
mod streaming;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::rc::{Rc, Weak};

pub use document::MockDocument;
pub use file::MockFile;
use futures_channel::oneshot;
use gloo_events::EventListener;
use mcp_widget_protocol::method::{HostContextChanged, InitializeResult, Ping, Request};
use mcp_widget_protocol::openai::DEEP_LINK;
use mcp_widget_protocol::{BRIDGE_VERSION, HostCapabilities, Manifest, Value};
pub use replies::Answer;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessageEvent, MessagePort};

use crate::handshake::Posted;
use crate::session::Session;
use crate::transport::Transport;
use crate::{App, DisplayMode, Empty, HostContext, Options, inbound, json};

/// A mock host for one widget. By default, it accepts the common `ui/` requests and has no tools.
///
/// The [module documentation](self) has an example.
///
/// # Panics
///
/// The methods that send to the widget panic if [`connect`](Self::connect) has not been called, or if a value cannot be
/// sent as JSON. The methods that read what the widget sent panic if it does not match the requested type.
#[derive(Clone)]
pub struct MockHost(Rc<State>);

#[derive(Default)]
struct State {
    greeting: RefCell<InitializeResult>,
    link: RefCell<Option<Link>>,
    responders: RefCell<HashMap<String, Rc<replies::Responder>>>,
    stubs: RefCell<HashMap<String, Rc<replies::Responder>>>,
    /// Everything that the widget has posted.
    wire: RefCell<Vec<Value>>,
    /// Counts the messages in both directions, except the pings of `settle`.
    traffic: Cell<u32>,
    next_id: Cell<u32>,
    pending: RefCell<HashMap<String, oneshot::Sender<Value>>>,
}

struct Link {
    app: App,
    port: MessagePort,
    _listeners: [EventListener; 2],
}

impl MockHost {
    /// Creates a host that offers every display mode, and declares only view state and sampling.
    ///
    /// A widget checks those before it uses them. It tries any other request whatever the host declares.
    pub fn new() -> Self {
        let host = Self(Rc::default());
        host.0.greeting.borrow_mut().host_capabilities.view_state = Some(Default::default());
        host.set_capabilities(|it| it.sampling.get_or_insert_default().tools = Some(Empty {}));
        host.0.greeting.borrow_mut().host_context.available_display_modes = Some(DisplayMode::ALL.into());
        host
    }

    /// Edits the capabilities that the host declares in the next handshake.
    pub fn set_capabilities(&self, edit: impl FnOnce(&mut HostCapabilities)) {
        edit(&mut self.0.greeting.borrow_mut().host_capabilities);
    }

    /// Edits the host context, and notifies the widget if one is connected.
    pub fn set_context(&self, edit: impl FnOnce(&mut HostContext)) {
        let mut context = self.0.greeting.borrow().host_context.clone();
        edit(&mut context);
        self.0.greeting.borrow_mut().host_context = context.clone();
        if self.0.link.borrow().is_some() {
            self.notify(HostContextChanged, &context);
        }
    }

    /// Sets the deep link, such as `/tickets/12`, and notifies the widget if one is connected.
    pub fn set_deep_link(&self, url: &str) {
        self.set_context(|context| _ = context.other.insert(DEEP_LINK.into(), serde_json::json!({ "url": url })));
    }

    /// Scrolls the widget into or out of view.
    pub fn set_visible(&self, visible: bool) {
        self.link(|link| link.app.clone()).0.visible.set_if_new(visible);
    }

    /// Connects a new `App`, which does not change the test page's theme or size.
    ///
    /// A second call simulates a remount: the first `App` is disconnected, and the new one gets the saved view state.
    pub fn connect(&self) -> App {
        self.connect_with(Options::default())
    }

    /// Connects as [`connect`](Self::connect) does, with custom timeouts.
    pub fn connect_with(&self, options: Options) -> App {
        // Tests share a page, so one test's language must not leak into the next.
        crate::words::set_translator(None);
        let channel = MessageChannel::new().unwrap_throw();
        let port = channel.port1();
        let widget_port = channel.port2();
        let mut manifest = Manifest::default();
        (manifest.name, manifest.version, manifest.uri) = ("test".into(), "0.0.0".into(), "ui://test/widget".into());
        let sender = widget_port.clone();
        let transport = Transport::new(move |message| sender.post_message(message).unwrap_throw());
        let app = App(Session::start(transport, manifest, options, Posted::default()));

        let session = app.0.clone();
        let host = Rc::downgrade(&self.0);
        let _listeners = [
            listen(&widget_port, move |data| inbound::receive(&session, &data)),
            listen(&port, move |data| receive(&host, &data)),
        ];
        self.0.link.replace(Some(Link { app: app.clone(), port, _listeners }));
        app
    }

    /// Waits until both sides have handled all messages, including any that they sent in response.
    ///
    /// This does not wait for timers.
    pub async fn settle(&self) {
        loop {
            let before = self.0.traffic.get();
            // The second round trip flushes whatever the widget sent just after it answered the first.
            for _ in 0..2 {
                let _ = self.exchange(Ping::METHOD, encode(&Empty {}), SETTLE).await;
            }
            if self.0.traffic.get() == before {
                return;
            }
        }
    }

    /// Posts any value to the widget, well-formed or not.
    pub fn post(&self, message: &JsValue) {
        self.0.traffic.set(self.0.traffic.get() + 1);
        self.post_quietly(message);
    }

    fn post_quietly(&self, message: &JsValue) {
        self.link(|link| link.port.post_message(message)).unwrap_throw();
    }

    fn link<R>(&self, read: impl FnOnce(&Link) -> R) -> R {
        read(self.0.link.borrow().as_ref().expect("no widget is connected: call `connect` first"))
    }

    fn greeting(&self) -> Value {
        let mut greeting = self.0.greeting.borrow().clone();
        greeting.protocol_version = BRIDGE_VERSION.into();
        (greeting.host_info.name, greeting.host_info.version) = ("MockHost".into(), env!("CARGO_PKG_VERSION").into());
        encode(&greeting)
    }
}

impl Default for MockHost {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for MockHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MockHost").field("wire", &self.0.wire.borrow()).finish_non_exhaustive()
    }
}

/// The id prefix of the pings that `settle` sends, which are not recorded.
const SETTLE: &str = "settle";

fn listen(port: &MessagePort, receive: impl Fn(JsValue) + 'static) -> EventListener {
    port.start();
    EventListener::new(port, "message", move |event| receive(event.unchecked_ref::<MessageEvent>().data()))
}

fn receive(host: &Weak<State>, data: &JsValue) {
    let Some(host) = host.upgrade().map(MockHost) else { return };
    let message = json::record(data).expect("the widget posts JSON").to_value();
    let reply_to = message["id"].as_str().filter(|_| message["method"].is_null());
    if !reply_to.is_some_and(|id| id.starts_with(SETTLE)) {
        host.0.traffic.set(host.0.traffic.get() + 1);
        host.0.wire.borrow_mut().push(message.clone());
    }
    if let Some(id) = reply_to {
        let waiting = host.0.pending.borrow_mut().remove(id);
        drop(waiting.map(|waiting| waiting.send(message)));
    } else if !message["id"].is_null() {
        host.answer(message);
    }
}

fn encode(value: &impl serde::Serialize) -> Value {
    json::encode(value).expect("the value can be sent as JSON")
}
