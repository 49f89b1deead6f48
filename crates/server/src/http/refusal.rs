use std::time::Duration;

use axum::http::header::{CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderName, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde_json::json;

pub(super) const INVALID_REQUEST: i32 = -32600;

/// Why a request does not reach rmcp.
pub(super) struct Refusal {
    status: StatusCode,
    /// As the audit event words it.
    pub outcome: &'static str,
    pub code: i32,
    message: String,
    pub header: Option<(HeaderName, String)>,
    closes: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, outcome: &'static str, message: impl Into<String>) -> Self {
        Self { status, outcome, code: INVALID_REQUEST, message: message.into(), header: None, closes: false }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", "The server is busy. Try again.").retry_after(Duration::ZERO)
    }

    /// With its body unread, a request ends its connection. The client must know, or it would send the next on it.
    pub fn unread(self) -> Self {
        Self { closes: true, ..self }
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { header: Some((RETRY_AFTER, (wait.as_secs() + 1).to_string())), ..self }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = json!({ "jsonrpc": "2.0", "error": { "code": self.code, "message": self.message } }).to_string();
        let headers = self.header.into_iter().chain(self.closes.then(|| (CONNECTION, "close".into())));
        (self.status, [(CONTENT_TYPE, "application/json")], AppendHeaders(headers), body).into_response()
    }
}
