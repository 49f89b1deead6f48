use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::{CONNECTION, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{AppendHeaders, IntoResponse, Response};
use mcp_widget_protocol::Value;
use serde_json::json;

use crate::limits::size::BUSY;

pub(super) const INVALID_REQUEST: i32 = -32600;

/// The HTTP error for a request that the gate rejects before it reaches rmcp.
pub(super) struct Refusal {
    status: StatusCode,
    /// The `outcome` of the audit event.
    pub outcome: &'static str,
    pub code: i32,
    message: String,
    pub challenge: Option<Box<LoginChallenge>>,
    retry_after: Option<Duration>,
    /// The request's id, without which a client cannot tell which of its requests has failed.
    id: Option<Box<Value>>,
    closes: bool,
}

/// How to log in.
pub(super) struct LoginChallenge {
    pub for_header: String,
    /// The challenge for a client that looks for it in a tool's result.
    pub for_result: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, outcome: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            status,
            outcome,
            code: INVALID_REQUEST,
            message,
            challenge: None,
            retry_after: None,
            id: None,
            closes: false,
        }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", BUSY).retry_after(Duration::ZERO)
    }

    pub fn too_many_requests(wait: Duration) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", "Too many requests. Wait as Retry-After says.")
            .retry_after(wait)
    }

    /// Adds `Connection: close`. An unread body ends the connection, and the client must know not to reuse it.
    pub fn unread(self) -> Self {
        Self { closes: true, ..self }
    }

    pub fn with_id(self, id: Option<Value>) -> Self {
        Self { id: id.map(Box::new), ..self }
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }

    /// ChatGPT offers a login for a tool only if the challenge comes in that tool's result.
    pub fn into_tool_result(self) -> Response {
        let Some(challenge) = self.challenge.as_ref().and_then(|challenge| challenge.for_result.as_ref()) else {
            return self.into_response();
        };
        let result = json!({
            "resultType": "complete",
            "content": [{ "type": "text", "text": self.message }],
            "isError": true,
            "_meta": { "mcp/www_authenticate": [challenge] },
        });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "result": result });
        ([(CONTENT_TYPE, "application/json")], body.to_string()).into_response()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({ "jsonrpc": "2.0", "error": { "code": self.code, "message": self.message } });
        if let Some(id) = self.id {
            body["id"] = *id;
        }
        let headers = [
            self.challenge.map(|challenge| (WWW_AUTHENTICATE, challenge.for_header)),
            self.retry_after.map(|wait| (RETRY_AFTER, (wait.as_secs() + 1).to_string())),
            self.closes.then(|| (CONNECTION, "close".into())),
        ];
        let headers = AppendHeaders(headers.into_iter().flatten());
        (self.status, [(CONTENT_TYPE, "application/json")], headers, body.to_string()).into_response()
    }
}
