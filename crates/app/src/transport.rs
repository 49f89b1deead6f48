//! JSON-RPC envelopes over `postMessage`.
//!
//! Both bridges use this module, so this is the one place that drops unrelated messages and normalizes hosts' quirks.

use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_protocol::Value;
use wasm_bindgen::prelude::*;

use crate::failure::says;
use crate::{Error, json};

/// A well-formed message. `params` and results are always objects, which the receiver decodes as JSON.
pub(crate) enum Message {
    Request { id: JsValue, method: String, params: JsValue },
    Notification { method: String, params: JsValue },
    Response { id: u32, outcome: Result<JsValue, Refusal> },
}

/// The widget's answer to a request of the host's.
pub(crate) type Answer = LocalBoxFuture<'static, Result<Value, Refusal>>;

/// A JSON-RPC error.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub code: i32,
    pub message: String,
}

impl Refusal {
    pub const METHOD_NOT_FOUND: i32 = -32601;
    pub const INTERNAL: i32 = -32603;

    pub fn from_js(error: &JsValue) -> Self {
        let message = json::get(error, "message").as_string().or(error.as_string());
        let message = message.unwrap_or_else(|| "it gave no reason".into());
        let code = json::get(error, "code").as_f64().map_or(Self::INTERNAL, |code| code as i32);
        // The Vercel AI SDK gives every error the same code.
        let is_unsupported = says(&message, "unsupported mcp app method|handler configured");
        Self { code: if is_unsupported { Self::METHOD_NOT_FOUND } else { code }, message }
    }

    /// The error for parameters or a result that [`json::Json::from_js`] rejects.
    pub fn not_json() -> Self {
        Self { code: Self::INTERNAL, message: "the message is not JSON, or is nested too deeply".into() }
    }

    pub fn to_js(&self) -> JsValue {
        json::object(&[("code", &self.code.into()), ("message", &self.message.as_str().into())])
    }
}

impl From<Refusal> for Error {
    fn from(Refusal { code, message }: Refusal) -> Self {
        Self::Refused { code: Some(code), message }
    }
}

impl Message {
    /// Parses a message. Returns `None` for anything but JSON-RPC, since pages post many unrelated messages.
    pub fn parse(data: &JsValue) -> Option<Self> {
        if json::get(data, "jsonrpc") != "2.0" {
            return None;
        }
        let record = |key| Some(json::get(data, key)).filter(json::is_record).unwrap_or_else(|| json::object(&[]));
        let id = json::get(data, "id");
        let Some(method) = json::get(data, "method").as_string() else {
            let error = json::get(data, "error");
            let outcome = if error.is_truthy() { Err(Refusal::from_js(&error)) } else { Ok(record("result")) };
            return Some(Self::Response { id: own_id(&id)?, outcome });
        };
        let params = record("params");
        let is_request = (id.is_string() || js_sys::Number::is_safe_integer(&id)) && !method.contains("notifications/");
        Some(if is_request { Self::Request { id, method, params } } else { Self::Notification { method, params } })
    }

    pub fn to_js(&self) -> JsValue {
        match self {
            Self::Request { id, method, params } => {
                envelope(&[("id", id), ("method", &method.into()), ("params", params)])
            }
            Self::Notification { method, params } => envelope(&[("method", &method.into()), ("params", params)]),
            Self::Response { id, outcome } => response(&(*id).into(), outcome),
        }
    }
}

pub(crate) fn response(id: &JsValue, outcome: &Result<JsValue, Refusal>) -> JsValue {
    match outcome {
        Ok(result) => envelope(&[("id", id), ("result", result)]),
        Err(refusal) => envelope(&[("id", id), ("error", &refusal.to_js())]),
    }
}

fn envelope(entries: &[(&str, &JsValue)]) -> JsValue {
    let message = json::object(entries);
    json::set(&message, "jsonrpc", &"2.0".into());
    message
}

/// Reads an id that we issued, which a host may echo as a string.
pub(crate) fn own_id(id: &JsValue) -> Option<u32> {
    match id.as_f64() {
        Some(number) => Some(number as u32).filter(|&id| f64::from(id) == number),
        None => id.as_string()?.parse().ok(),
    }
}

/// Posts messages to the host.
#[derive(Clone)]
pub(crate) struct Transport(Rc<dyn Fn(&JsValue)>);

impl Transport {
    pub fn new(post: impl Fn(&JsValue) + 'static) -> Self {
        Self(Rc::new(post))
    }

    pub fn send(&self, message: &JsValue) {
        (self.0)(message);
    }
}
