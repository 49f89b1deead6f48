//! Lets a widget hear any notification of the host, also one that this crate does not know.

use std::rc::Rc;

use mcp_widget_protocol::Value;
use mcp_widget_protocol::method::Notification;

use crate::{App, Subscription};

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
