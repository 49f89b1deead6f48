//! Puts a request's real error into rmcp's response, in place of the placeholder. See `request::withheld_error`.

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_LENGTH;
use axum::response::Response;
use futures_util::TryStreamExt;

use super::events::is_event_stream;
use crate::request::withheld_error::WithheldError;

pub(super) fn restore_error(mut response: Response, withheld: WithheldError) -> Response {
    // A stream of progress may yet end in an error.
    if !withheld.is_set() && !is_event_stream(&response) {
        return response;
    }
    response.headers_mut().remove(CONTENT_LENGTH);
    // rmcp writes each message as one piece.
    let restore = move |piece: Bytes| withheld.restore_in(&piece).map_or(piece, Bytes::from);
    response.map(|body| Body::from_stream(body.into_data_stream().map_ok(restore)))
}
