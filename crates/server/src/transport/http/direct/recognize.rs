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
