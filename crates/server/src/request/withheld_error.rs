//! Keeps the text of errors out of rmcp's log.
//!
//! rmcp logs each JSON-RPC error as a warning, and ours may quote a URI, an argument or a question. rmcp therefore gets
//! a placeholder, and the transport restores the real message and data in the reply. The error code is left as rmcp
//! sets it, because rmcp adapts it to the client's version.

use std::sync::{Arc, OnceLock};

use rmcp::ErrorData;
use serde_json::json;

const STAND_IN: &str = "The request failed, and only its client is told why.";

/// The slot for a request's real error. A transport puts one into the extensions of each request.
#[derive(Clone, Default)]
pub(crate) struct WithheldError(Arc<OnceLock<ErrorData>>);

impl WithheldError {
    /// Stores `error` and returns the placeholder.
    pub fn withhold(&self, error: ErrorData) -> ErrorData {
        ErrorData::new(self.0.get_or_init(|| error).code, STAND_IN, None)
    }

    pub fn is_set(&self) -> bool {
        self.0.get().is_some()
    }

    pub fn restore(&self, stand_in: &mut ErrorData) {
        if let Some(error) = self.0.get() {
            *stand_in = ErrorData { code: stand_in.code, ..error.clone() };
        }
    }

    /// Does what [`restore`](Self::restore) does, in a reply that rmcp has already serialized.
    pub fn restore_in(&self, reply: &[u8]) -> Option<String> {
        let ErrorData { message, data, .. } = self.0.get()?;
        let data = data.as_ref().map(|data| format!(r#","data":{data}"#)).unwrap_or_default();
        let members = format!("{}{data}", json!(message));
        Some(
            String::from_utf8_lossy(reply)
                .replace(&format!(r#""message":"{STAND_IN}""#), &format!(r#""message":{members}"#)),
        )
    }
}
