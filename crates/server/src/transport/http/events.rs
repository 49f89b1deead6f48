//! Server-sent events.

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;

pub(super) const EVENT_STREAM: &str = "text/event-stream";

pub(super) fn is_event_stream(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(EVENT_STREAM.as_bytes()))
}

pub(super) fn event(json: &[u8]) -> Bytes {
    [b"data: ", json, b"\n\n"].concat().into()
}
