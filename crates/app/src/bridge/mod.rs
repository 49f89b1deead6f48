//! Sends the widget's requests and tracks their ids, replies, progress and cancellation.
//!
//! The official ext-apps bundle does this if the page has it, and the native bridge does otherwise. One compiled module
//! serves both bridges, and the tests use the official code as the oracle for the native one.

mod native;
mod official;
mod outbox;

use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
pub(crate) use outbox::Outbox;
use wasm_bindgen::JsValue;

use crate::json::Json;
use crate::transport::Refusal;

/// The reason in the `notifications/cancelled` of a request that is dropped.
const CANCEL_REASON: &str = "The widget no longer waits for the reply.";

/// The future reply to a request. Dropping it before it completes cancels the request.
pub(crate) type Reply = LocalBoxFuture<'static, Result<Json, Refusal>>;

pub(crate) type OnProgress = Rc<dyn Fn(Json)>;

fn read_result(result: &JsValue) -> Result<Json, Refusal> {
    Json::from_js(result).ok_or_else(Refusal::not_json)
}

trait Bridge {
    /// Sends the request before it returns. With `on_progress`, the request carries a progress token.
    fn request(&self, method: &str, params: JsValue, on_progress: Option<OnProgress>) -> Reply;
    fn receive_reply(&self, id: u32, outcome: Result<JsValue, Refusal>);
    fn receive_progress(&self, id: u32, params: JsValue);
}
