//! Server-sent events.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};

const EVENT_STREAM: &str = "text/event-stream";
/// Proxies close a response that is silent for a minute.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub(super) fn is_event_stream(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(EVENT_STREAM.as_bytes()))
}

pub(super) fn event(json: &[u8]) -> Bytes {
    [b"data: ", json, b"\n\n"].concat().into()
}

pub(super) fn event_stream(events: impl Stream<Item = Result<Bytes, axum::Error>> + Send + 'static) -> Response {
    let headers =
        [(CONTENT_TYPE.as_str(), EVENT_STREAM), (CACHE_CONTROL.as_str(), "no-cache"), ("x-accel-buffering", "no")];
    (headers, Body::from_stream(events)).into_response()
}

/// Adds a comment whenever the events pause for long.
pub(super) fn with_keep_alive(events: impl Stream<Item = Bytes>) -> impl Stream<Item = Bytes> {
    stream::unfold(Box::pin(events), async |mut events| {
        let next = tokio::time::timeout(KEEP_ALIVE, events.next()).await;
        Some((next.unwrap_or(Some(Bytes::from_static(b":\n\n")))?, events))
    })
}
