use std::time::Duration;

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderName, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde_json::json;

const INVALID_REQUEST: i32 = -32600;

/// Why a request does not reach rmcp.
pub(super) struct Refusal {
    status: StatusCode,
    /// As the audit event words it.
    pub outcome: &'static str,
    pub code: i32,
    message: String,
    pub header: Option<(HeaderName, String)>,
}

impl Refusal {
    pub fn new(status: StatusCode, outcome: &'static str, message: impl Into<String>) -> Self {
        Self { status, outcome, code: INVALID_REQUEST, message: message.into(), header: None }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", "The server is busy. Try again.").retry_after(Duration::ZERO)
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { header: Some((RETRY_AFTER, (wait.as_secs() + 1).to_string())), ..self }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = json!({ "jsonrpc": "2.0", "error": { "code": self.code, "message": self.message } }).to_string();
        (self.status, [(CONTENT_TYPE, "application/json")], AppendHeaders(self.header), body).into_response()
    }
}
