//! Recognizes a request in which rmcp would find no fault.

use axum::http::HeaderMap;
use axum::http::header::{ACCEPT, AsHeaderName, CONTENT_TYPE};
use rmcp::model::{JsonRpcVersion2_0, ProtocolVersion, RequestId, RequestMetaObject, RequestParamsMeta};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::request::info::{CLIENT_CAPABILITIES, PROTOCOL_VERSION};
use crate::request::target::Target;
use crate::transport::http::accept::BOTH_FORMATS;
use crate::transport::http::message::{SESSION_ID, VERSION_HEADER, is_older_client};

pub(in crate::transport::http) struct Recognized<P> {
    pub id: RequestId,
    pub params: P,
    pub is_modern: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<P> {
    #[serde(rename = "jsonrpc")]
    _version: JsonRpcVersion2_0,
    #[serde(rename = "method")]
    _method: IgnoredAny,
    id: RequestId,
    params: P,
}

/// `target` is the method and the name that the gate has read from `json`.
pub(super) fn recognize<P: DeserializeOwned + RequestParamsMeta>(
    target: &Target,
    headers: &HeaderMap,
    json: &[u8],
) -> Option<Recognized<P>> {
    let is_modern = !is_older_client(headers);
    if !has_usual_headers(headers) || (is_modern && !names_target(headers, target)) {
        return None;
    }
    let Envelope::<P> { id, params, .. } = serde_json::from_slice(json).ok()?;
    let has_right_meta = match params.meta() {
        Some(meta) if is_modern => describes_client(meta, only(headers, VERSION_HEADER)?),
        Some(meta) => !meta.contains_key(PROTOCOL_VERSION) && !meta.contains_key(CLIENT_CAPABILITIES),
        None => !is_modern,
    };
    has_right_meta.then_some(Recognized { id, params, is_modern })
}

fn has_usual_headers(headers: &HeaderMap) -> bool {
    let is_known = |version| ProtocolVersion::KNOWN_VERSIONS.iter().any(|known| known.as_str() == version);
    let is_json = |kind: &str| kind.split(';').next() == Some("application/json");
    only(headers, ACCEPT) == Some(BOTH_FORMATS)
        && only(headers, CONTENT_TYPE).is_some_and(is_json)
        && (!headers.contains_key(SESSION_ID) || only(headers, SESSION_ID).is_some())
        && (!headers.contains_key(VERSION_HEADER) || only(headers, VERSION_HEADER).is_some_and(is_known))
}

fn names_target(headers: &HeaderMap, target: &Target) -> bool {
    only(headers, "mcp-method") == Some(target.method.as_str()) && only(headers, "mcp-name") == Some(&target.name)
}

fn describes_client(meta: &RequestMetaObject, version: &str) -> bool {
    meta.get(PROTOCOL_VERSION).is_some_and(|claimed| claimed == version) && meta.client_capabilities().is_some()
}

/// Returns the value of a header that was sent exactly once.
fn only(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).into_iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

#[cfg(test)]
mod tests {
    use axum::http::{HeaderName, HeaderValue};
    use rmcp::model::CallToolRequestParams;
    use serde_json::{Value, json};

    use super::*;
    use crate::request::target::Method;

    /// Returns whether the call is from a modern client, or `None` if it is left to rmcp.
    fn recognize_call(
        content_type: &'static str,
        headers: &[(&'static str, &'static str)],
        meta: Value,
    ) -> Option<bool> {
        let usual = [("accept", BOTH_FORMATS), ("content-type", content_type)];
        let headers = usual.iter().chain(headers);
        let headers = headers.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
        let params = json!({ "name": "add", "arguments": {}, "_meta": meta });
        let body = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }).to_string();
        let call = recognize::<CallToolRequestParams>(&Method::CallTool.of("add"), &headers.collect(), body.as_bytes());
        call.map(|call| call.is_modern)
    }

    #[test]
    fn the_usual_calls_of_old_and_new_clients_take_the_direct_path() {
        let modern = [("mcp-protocol-version", "2026-07-28"), ("mcp-method", "tools/call"), ("mcp-name", "add")];
        let meta = json!({ PROTOCOL_VERSION: "2026-07-28", CLIENT_CAPABILITIES: {} });
        assert_eq!(recognize_call("application/json", &modern, meta), Some(true));
        assert_eq!(
            recognize_call("application/json", &[("mcp-protocol-version", "2025-11-25")], json!({})),
            Some(false)
        );
        assert_eq!(recognize_call("application/json", &[], json!({})), Some(false));
    }

    /// `tests/server/direct.test.js` relies on this to reach rmcp.
    #[test]
    fn an_unusual_spelling_of_the_media_type_is_left_to_rmcp() {
        assert_eq!(recognize_call("Application/JSON", &[], json!({})), None);
    }
}
