//! Lets a widget hear any notification of the host, also one that this crate does not know.

use std::cell::RefCell;
use std::rc::Rc;

use mcp_widget_protocol::Value;
use mcp_widget_protocol::method::Notification;

use crate::json::Json;
use crate::registry::Registry;
use crate::{App, Subscription};

/// Bounds the memory of a widget that never listens.
const MAX_UNHEARD: usize = 32;

/// Takes a notification, and whether this crate knows its method. Returns whether it was for this listener.
type Listener = dyn Fn(&str, &Json, bool) -> bool;

#[derive(Default)]
pub(crate) struct Listeners {
    listeners: Registry<Listener>,
    /// The latest unknown notifications that had no listener. A host may send them before the widget's code has run.
    unheard: RefCell<Vec<(String, Json)>>,
    /// The methods that have had a listener. A second one, much later, should not hear old news.
    listened_to: RefCell<Vec<&'static str>>,
}

impl Listeners {
    pub fn deliver(&self, method: &str, params: Json, is_known: bool) {
        let mut is_heard = is_known;
        for listener in self.listeners.iter() {
            is_heard |= listener(method, &params, is_known);
        }
        if is_heard || self.listened_to.borrow().contains(&method) {
            return;
        }
        let mut unheard = self.unheard.borrow_mut();
        if unheard.len() == MAX_UNHEARD {
            unheard.remove(0);
        }
        unheard.push((method.into(), params));
    }

    fn note_listener(&self, method: &'static str) {
        let mut listened_to = self.listened_to.borrow_mut();
        if !listened_to.contains(&method) {
            listened_to.push(method);
        }
    }

    fn add(&self, listener: Rc<Listener>) -> Subscription {
        let subscription = self.listeners.add(listener);
        for (method, params) in self.unheard.take() {
            self.deliver(&method, params, false);
        }
        subscription
    }
}

impl App {
    /// Calls `handler` with each notification of one method, such as one that only some hosts send.
    ///
    /// The latest 32 notifications of unknown methods wait for their first listener. One whose parameters do not decode
    /// is dropped, with a warning in the console.
    ///
    /// ```no_run
    /// use mcp_widget::protocol::method::Notification;
    ///
    /// struct Printing;
    ///
    /// impl Notification for Printing {
    ///     const METHOD: &str = "example/notifications/printing";
    ///     type Params = mcp_widget::Empty;
    /// }
    ///
    /// let app = mcp_widget::App::connect();
    /// app.on_notification(Printing, |_| log::info!("The host is printing.")).forget();
    /// ```
    #[doc(alias = "setNotificationHandler")]
    pub fn on_notification<N: Notification>(&self, _method: N, handler: impl Fn(N::Params) + 'static) -> Subscription {
        self.0.listeners.note_listener(N::METHOD);
        self.0.listeners.add(Rc::new(move |method, params, _| {
            if method != N::METHOD {
                return false;
            }
            match params.decode() {
                Ok(params) => handler(params),
                Err(cause) => web_sys::console::warn_2(&method.into(), &crate::Error::from(cause).to_string().into()),
            }
            true
        }))
    }

    /// Calls `handler` with the method and the parameters of each notification that this crate does not handle.
    #[doc(alias = "fallbackNotificationHandler")]
    pub fn on_unknown_notification(&self, handler: impl Fn(&str, Value) + 'static) -> Subscription {
        self.0.listeners.add(Rc::new(move |method, params, is_known| {
            if !is_known {
                handler(method, params.to_value());
            }
            true
        }))
    }
}
