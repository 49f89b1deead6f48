//! Answers a JSON-RPC batch one message at a time, because rmcp does not support batches.

use axum::body::to_bytes;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use mcp_widget_protocol::Value;
use serde_json::json;

use super::message::Message;
use super::refusal::INVALID_REQUEST;
use super::sessions::Sessions;
use crate::request::extensions::JsonOnly;

pub(super) async fn answer(mut parts: Parts, messages: Vec<Message>, sessions: &Sessions, next: Next) -> Response {
    parts.extensions.insert(JsonOnly);
    parts.headers.remove(CONTENT_LENGTH);
    let mut replies = Vec::new();
    for message in messages {
        let id = message.id.clone();
        let response = sessions.forward(parts.clone(), message, next.clone()).await;
        // This status is about the `Accept` header, so it applies to the whole batch.
        if response.status() == StatusCode::NOT_ACCEPTABLE {
            return response;
        }
        if let Some(id) = id {
            replies.push(reply_in(response, id).await);
        }
    }
    if replies.is_empty() {
        return StatusCode::ACCEPTED.into_response();
    }
    ([(CONTENT_TYPE, "application/json")], Value::from(replies).to_string()).into_response()
}

/// Extracts a JSON-RPC reply with `id`. rmcp sends some errors as plain text, and some without an id.
async fn reply_in(response: Response, id: Value) -> Value {
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    let mut reply = serde_json::from_slice(&body).ok().filter(Value::is_object).unwrap_or_else(
        || json!({ "jsonrpc": "2.0", "error": { "code": INVALID_REQUEST, "message": String::from_utf8_lossy(&body) } }),
    );
    reply["id"] = id;
    reply
}
