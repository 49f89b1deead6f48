//! Streams a call's questions in its response. rmcp could send them, but it starts the ids of every call from the same
//! number, and accepts no answers without a session.

use axum::body::{Body, BodyDataStream, to_bytes};
use axum::response::Response;
use futures_util::stream::{self, PollNext};
use futures_util::{FutureExt, StreamExt};
use mcp_widget_protocol::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::events::{event, event_stream, is_event_stream, with_keep_alive};

/// Merges the questions into the call's `response`, which stays plain JSON if the call asks none.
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
    // `None` marks the end of the call's events, and so of the response.
    let replies = response.then(events_of).flatten_stream().map(Some).chain(stream::iter([None]));
    let later = stream::poll_fn(move |context| questions.poll_recv(context));
    let later = later.map(|question| event(question.to_string().as_bytes()));
    let asked = stream::iter(first_question).chain(with_keep_alive(later)).map(|event| Some(Ok(event)));
    let events = stream::select_with_strategy(asked, replies, |(): &mut ()| PollNext::Left)
        .scan((), |(), event| std::future::ready(event));
    event_stream(events)
}

/// Each event is written as one piece, so others can go between them.
async fn events_of(response: Response) -> BodyDataStream {
    if is_event_stream(&response) {
        return response.into_body().into_data_stream();
    }
    let json = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    Body::from(event(&json)).into_data_stream()
}
