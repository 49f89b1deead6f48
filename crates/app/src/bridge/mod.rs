//! The JSON-RPC session under `App`: the official ext-apps code when the page has it, or else our own.

mod native;
mod official;

use std::rc::{Rc, Weak};

use futures_util::future::LocalBoxFuture;
use mcp_widget_protocol::Value;
use wasm_bindgen::JsValue;

use crate::transport::{Message, Refusal, Transport};

/// The reason in the `notifications/cancelled` of a request that is dropped.
const CANCEL_REASON: &str = "The widget no longer waits for the reply.";

/// Dropping it before it completes cancels the request.
pub(crate) type Reply = LocalBoxFuture<'static, Result<Value, Refusal>>;

pub(crate) type OnProgress = Rc<dyn Fn(Value)>;

/// Each method sends its message before it returns, except that the handshake may start a moment later.
pub(crate) trait Bridge {
    /// Completes once `ui/notifications/initialized` has been sent.
    fn initialize(&self) -> Reply;
    /// With `on_progress`, the request carries a progress token.
    fn request(&self, method: &str, params: JsValue, on_progress: Option<OnProgress>) -> Reply;
    fn notify(&self, method: &str, params: JsValue);
    fn receive(&self, message: Message);
}

/// Takes what the host starts.
pub(crate) trait Handler {
    fn on_notification(self: Rc<Self>, method: &str, params: Value);
    fn on_request(self: Rc<Self>, method: &str, params: Value) -> Reply;
}

/// `introduction` holds the parameters of `ui/initialize`.
pub(crate) fn open(transport: Rc<Transport>, introduction: JsValue, handler: Weak<dyn Handler>) -> Box<dyn Bridge> {
    match official::bundle() {
        Some(bundle) => Box::new(official::Official::new(&bundle, transport, &introduction, handler)),
        None => Box::new(native::Native::new(transport, introduction, handler)),
    }
}
