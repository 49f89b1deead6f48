use std::time::Duration;

use axum::http::Uri;
use futures_util::future::BoxFuture;
use mcp_widget_protocol::Value;
use rmcp::model::InputRequest;
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::form::flatten;
use crate::Identity;
use crate::limits::size::{MAX_URI_BYTES, is_loopback};
use crate::util::hash::short_hash;

pub(crate) const TIME_TO_ANSWER: Duration = Duration::from_secs(15 * 60);

/// Returns the reason to report when `TIME_TO_ANSWER` has passed.
pub(crate) fn none_came() -> String {
    format!("none came in {} minutes", TIME_TO_ANSWER.as_secs() / 60)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Question {
    pub key: String,
    pub message: String,
    /// The schema of the form, or `None` for a request to visit a page.
    pub schema: Option<Value>,
    /// A hash of all that the user sees.
    pub wording: String,
    pub request: InputRequest,
}

impl Question {
    /// The error is for the server's author.
    pub fn form(key: &str, message: String, schema: &Value) -> Result<Self, String> {
        let unfit = |cause| format!("the question `{key}` does not fit a form: {cause}");
        let schema = flatten(schema).map_err(unfit)?;
        let params = json!({ "mode": "form", "message": message, "requestedSchema": schema });
        let wording = short_hash(&json!([message, schema]).to_string());
        let request = request(params).map_err(unfit)?;
        Ok(Self { key: key.into(), message, schema: Some(schema), wording, request })
    }

    pub fn visit(key: &str, message: String, url: &str) -> Result<Self, String> {
        let is_secure = |url: Uri| match url.scheme_str() {
            Some("https") => true,
            Some("http") => url.host().is_some_and(is_loopback),
            _ => false,
        };
        if url.len() > MAX_URI_BYTES || !url.parse().is_ok_and(is_secure) {
            return Err(format!(
                "the question `{key}` needs a URL of up to {MAX_URI_BYTES} bytes that is https, or http on loopback"
            ));
        }
        // Only MCP 2025-11-25 has `elicitationId`.
        let params =
            json!({ "mode": "url", "message": message, "url": url, "elicitationId": Uuid::new_v4().to_string() });
        let wording = short_hash(&json!([message, url]).to_string());
        Ok(Self { key: key.into(), message, schema: None, wording, request: request(params)? })
    }

    /// Returns the elicitation mode that the client must support.
    pub fn mode(&self) -> &'static str {
        if self.schema.is_some() { "form" } else { "url" }
    }
}

fn request(params: Value) -> Result<InputRequest, String> {
    serde_json::from_value(json!({ "method": "elicitation/create", "params": params }))
        .map_err(|error| error.to_string())
}

/// The elicitation modes that a client supports.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modes {
    pub forms: bool,
    pub urls: bool,
}

impl Modes {
    /// Reads a client's `capabilities`. An empty `elicitation` object predates URL mode, and means forms.
    pub fn claimed_in(capabilities: &Value) -> Self {
        let Some(modes) = capabilities["elicitation"].as_object() else { return Self::default() };
        let urls = modes.contains_key("url");
        Self { forms: modes.contains_key("form") || !urls, urls }
    }

    pub fn any(self) -> bool {
        self.forms || self.urls
    }

    pub fn take(self, question: &Question) -> bool {
        if question.schema.is_some() { self.forms } else { self.urls }
    }
}

/// Gets an answer while the call waits.
pub(crate) trait Elicitor: Send + Sync {
    /// Returns the client's response, or the reason why there is none.
    fn ask<'a>(&'a self, question: &'a Question, caller: &'a Identity) -> BoxFuture<'a, Result<Value, String>>;
}
