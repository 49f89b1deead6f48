//! Limits on the size of a request and on the cost of decoding it, for both transports.

use mcp_widget_protocol::Value;
use mcp_widget_protocol::document_sync::WAIT_TOOL_PREFIX;

use crate::request::info::PROTOCOL_VERSION;

const MAX_VALUES: usize = 50_000;
const MAX_DEPTH: usize = 64;
/// Roughly the memory that rmcp needs to decode one JSON value, however short its text is.
const BYTES_PER_VALUE: usize = 256;
const MAX_BATCH: usize = 100;
const MAX_LABEL_BYTES: usize = 256;

/// The most memory that the values of one request's JSON can take.
pub(crate) const MAX_DECODING_COST: usize = MAX_VALUES * BYTES_PER_VALUE;
/// A request below this size is not counted against the shared memory, so that large requests cannot crowd it out.
pub(crate) const FREE_BYTES: usize = 64 << 10;
pub(crate) const BUSY: &str = mcp_widget_protocol::messages::SERVER_BUSY;

/// How many views may wait for document changes at once. The limit leaves connections for ordinary calls.
pub(crate) const MAX_WAITING_VIEWS: usize = 1536;

/// The longest resource URI, elicitation URL, or text to complete.
pub(crate) const MAX_URI_BYTES: usize = 8192;
pub(crate) const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

pub(crate) fn is_loopback(host: &str) -> bool {
    LOOPBACK_HOSTS.contains(&host)
}

/// Whether `tool` is a view's long poll for document changes. Such calls are counted separately from all others.
pub(crate) fn is_wait(tool: &str) -> bool {
    tool.starts_with(WAIT_TOOL_PREFIX)
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub bytes: usize,
}

impl Limits {
    pub fn new(bytes: usize) -> Self {
        Self { bytes: bytes.min(1 << 30) }
    }

    /// The memory that all requests under way may take together. One user's quarter of it holds the largest request.
    pub fn shared_memory(self) -> usize {
        (self.bytes + MAX_DECODING_COST).saturating_mul(4)
    }

    pub fn too_long(self) -> String {
        format!(
            "The request has more than {} bytes, which is the server's `body_limit`. Send less at once.",
            self.bytes
        )
    }
}

/// Returns the size that a store charges for an item. The minimum also limits the number of small items.
pub(crate) fn stored_size(bytes: usize) -> u64 {
    bytes.max(4096) as u64
}

pub(crate) fn batch_size_problem(messages: usize) -> Option<String> {
    (!(1..=MAX_BATCH).contains(&messages)).then(|| format!("A batch must have 1 to {MAX_BATCH} messages."))
}

/// rmcp writes a message's method, id and protocol version into the log as they are, so each must be one short line.
/// `others` are the id and the version of `initialize`.
pub(crate) fn label_problem(method: Option<&str>, others: [Option<&Value>; 2], meta: &Value) -> Option<String> {
    let values = others.into_iter().flatten().chain(meta.get(PROTOCOL_VERSION));
    let mut labels = values.filter_map(Value::as_str).chain(method);
    labels.any(|label| label.len() > MAX_LABEL_BYTES || label.contains(char::is_control)).then(|| {
        format!("A message's id, method and protocol version must each be one line of up to {MAX_LABEL_BYTES} bytes.")
    })
}

/// Estimates the memory that decoding `json` takes. The error is a message for the client.
pub(crate) fn decoding_cost(json: &[u8]) -> Result<usize, String> {
    decoding_cost_at(json, 0)
}

/// As [`decoding_cost`], for JSON that goes inside `depth` arrays and objects.
pub(crate) fn decoding_cost_at(json: &[u8], depth: usize) -> Result<usize, String> {
    Ok(json.len() + count_values(json, depth)? * BYTES_PER_VALUE)
}

pub(crate) fn too_complex() -> String {
    format!("The request's JSON may have {MAX_VALUES} keys and values, nested {MAX_DEPTH} deep. Send less at once.")
}

/// Counts without decoding, since decoding is what wide or deep JSON makes costly.
fn count_values(json: &[u8], mut depth: usize) -> Result<usize, String> {
    let mut values = 1;
    let mut in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => (values, depth) = (values + 1, depth + 1),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b',' | b':', false) => values += 1,
            _ => continue,
        }
        if values > MAX_VALUES || depth > MAX_DEPTH {
            return Err(too_complex());
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_inside_a_string_does_not_count() {
        let text = serde_json::json!({ "a": "\\\"[{,:".repeat(MAX_VALUES) + "\\", "b": [1, 2] }).to_string();
        assert_eq!(count_values(text.as_bytes(), 0).ok(), Some(7));
        assert!(count_values("[".repeat(MAX_DEPTH).as_bytes(), 0).is_ok());
        assert!(count_values("[".repeat(MAX_DEPTH + 1).as_bytes(), 0).is_err());
    }
}
