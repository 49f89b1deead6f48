//! Sends a widget's page without escaping or copying its HTML again.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_LENGTH;
use axum::response::Response;
use futures_util::stream;
use rmcp::model::{CacheScope, ReadResourceRequestParams, ServerJsonRpcMessage, ServerResult};

use super::recognize::Recognized;
use super::{json_response, shape};
use crate::catalog::widgets::WidgetResources;

const TEXT_KEY: &str = r#""text":"#;
/// The place of the HTML in a reply. It cannot occur inside the id or the URI before it, where each quote is escaped.
const EMPTY_TEXT: &str = r#""text":"""#;

pub(super) fn answer(
    pages: &WidgetResources,
    cache_scope: CacheScope,
    Recognized { id, params, is_modern }: Recognized<ReadResourceRequestParams>,
) -> Response {
    let (result, html) = pages.read_apart(&params.uri).expect("only the URI of a widget is recognized");
    let result = shape(ServerResult::ReadResourceResult(result.with_cache_scope(cache_scope)), is_modern);
    let reply = serde_json::to_string(&ServerJsonRpcMessage::response(result, id)).expect("a reply is JSON");
    let at = reply.find(EMPTY_TEXT).expect("a page is text");
    let reply = Bytes::from(reply);
    let pieces = [reply.slice(..at + TEXT_KEY.len()), html, reply.slice(at + EMPTY_TEXT.len()..)];

    let length: usize = pieces.iter().map(Bytes::len).sum();
    let mut response = json_response(Body::from_stream(stream::iter(pieces.map(Ok::<_, Infallible>))));
    response.headers_mut().insert(CONTENT_LENGTH, length.into());
    response
}
