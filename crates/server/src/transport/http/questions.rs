//! Streams a call's questions in its response. rmcp could send them, but it starts the ids of every call from the same
//! number, and accepts no answers without a session.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, to_bytes};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::stream::{self, PollNext, Stream};
use futures_util::{FutureExt, StreamExt};
use mcp_widget_protocol::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::events::{EVENT_STREAM, event, is_event_stream};

/// Proxies close a response that is silent for a minute.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Merges the questions into rmcp's `response`, which stays plain JSON if the call asks none.
pub(super) async fn interleave(
    response: impl Future<Output = Response> + Send + 'static,
    mut questions: UnboundedReceiver<Value>,
) -> Response {
    let mut response = response.boxed();
    let mut first_question = None;
    tokio::select! {
        early = &mut response => {
            if !is_event_stream(&early) {
                return early;
            }
            response = std::future::ready(early).boxed();
        }
        Some(question) = questions.recv() => first_question = Some(event(question.to_string().as_bytes())),
    }
    // `None` marks the end of rmcp's events, and so of the response.
    let replies = response.then(events_of).flatten_stream().map(Some).chain(stream::iter([None]));
    let asked = stream::iter(first_question).chain(with_keep_alive(questions)).map(|event| Some(Ok(event)));
    let events = stream::select_with_strategy(asked, replies, |(): &mut ()| PollNext::Left)
        .scan((), |(), event| std::future::ready(event));
    let headers =
        [(CONTENT_TYPE.as_str(), EVENT_STREAM), (CACHE_CONTROL.as_str(), "no-cache"), ("x-accel-buffering", "no")];
    (headers, Body::from_stream(events)).into_response()
}

fn with_keep_alive(questions: UnboundedReceiver<Value>) -> impl Stream<Item = Bytes> {
    stream::unfold(questions, async |mut questions| {
        let next = match tokio::time::timeout(KEEP_ALIVE, questions.recv()).await {
            Ok(question) => event(question?.to_string().as_bytes()),
            Err(_) => Bytes::from_static(b":\n\n"),
        };
        Some((next, questions))
    })
}

/// rmcp writes each event as one piece, so others can go between them.
async fn events_of(response: Response) -> BodyDataStream {
    if is_event_stream(&response) {
        return response.into_body().into_data_stream();
    }
    let json = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    Body::from(event(&json)).into_data_stream()
}
