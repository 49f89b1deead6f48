//! Tolerates an incomplete `Accept` header. MCP requires a client to name both JSON and event streams, but many clients
//! name only JSON, or accept anything.

use axum::http::HeaderValue;
use axum::http::header::ACCEPT;
use axum::http::request::Parts;

use crate::request::extensions::JsonOnly;

pub(super) const BOTH_FORMATS: &str = "application/json, text/event-stream";

/// Rewrites the header to what rmcp requires, if the client can read JSON.
pub(super) fn complete(parts: &mut Parts) {
    let names = |wanted: &str| {
        let lists = parts.headers.get_all(ACCEPT).iter().filter_map(|list| list.to_str().ok());
        let mut ranges = lists.flat_map(|list| list.split(',')).filter_map(|range| range.split(';').next());
        ranges.any(|range| range.trim().eq_ignore_ascii_case(wanted))
    };
    let reads_json =
        !parts.headers.contains_key(ACCEPT) || ["application/json", "application/*", "*/*"].into_iter().any(names);
    if !names("text/event-stream") {
        parts.extensions.insert(JsonOnly);
    }
    if reads_json {
        parts.headers.insert(ACCEPT, HeaderValue::from_static(BOTH_FORMATS));
    }
}
