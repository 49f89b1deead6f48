//! Runs a call of a tool. The reply is plain JSON, unless the handler reports progress first.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, stream};
use rmcp::model::{
    CallToolRequestParams, ErrorCode, ProgressNotification, ProgressToken, ServerJsonRpcMessage, ServerResult,
};
use tokio::sync::mpsc::{self, Sender};
use tokio_util::sync::CancellationToken;

use super::recognize::Recognized;
use super::{json_response, shape};
use crate::dispatch::dispatcher::Dispatcher;
use crate::request::info::{Arrival, OnProgress, Request, progress_report};
use crate::transport::http::events::{event, event_stream, with_keep_alive};
use crate::transport::service::{answer_tool_call, tool_call};

/// A handler waits when its client is this many reports behind.
const MAX_UNSENT_MESSAGES: usize = 16;

enum Outgoing {
    Progress(Bytes),
    Reply(StatusCode, Bytes),
}

pub(super) async fn answer(
    dispatcher: Arc<Dispatcher>,
    Recognized { id, mut params, is_modern }: Recognized<CallToolRequestParams>,
    parts: Parts,
) -> Response {
    let (sender, mut messages) = mpsc::channel(MAX_UNSENT_MESSAGES);
    let cancellation = CancellationToken::new();
    // The call is cancelled when its client leaves, and also once it is answered, which stops blocking work.
    let guard = cancellation.clone().drop_guard();
    let meta = params.meta.take().unwrap_or_default();
    let on_progress = meta.get_progress_token().map(|token| progress_sender(token, sender.clone()));
    let has_progress = on_progress.is_some();
    let arrival =
        Arrival { meta: meta.0.0, http: Some(parts), is_modern, on_progress, cancellation, ..Arrival::default() };
    let mut call = tool_call(params, Request::new(arrival));

    let mut work = Box::pin(async move {
        let outcome = answer_tool_call(&dispatcher, &mut call).await;
        // This releases the request's permits before the client can send its next request.
        drop(call);
        let status = match &outcome {
            Err(error) if error.code == ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY => StatusCode::BAD_REQUEST,
            _ => StatusCode::OK,
        };
        let reply = match outcome {
            Ok(response) => ServerJsonRpcMessage::response(shape(ServerResult::from(response), is_modern), id),
            Err(error) => ServerJsonRpcMessage::error(error, Some(id)),
        };
        _ = sender.send(Outgoing::Reply(status, encode(&reply))).await;
    });
    // In a task of its own, a handler that waits is not dropped halfway when the connection closes. One that answers at
    // once needs no task, unless its reports must be sent while it works.
    if has_progress || work.as_mut().now_or_never().is_none() {
        tokio::spawn(work);
    }

    let first = match messages.recv().await {
        Some(Outgoing::Progress(json)) => event(&json),
        Some(Outgoing::Reply(status, json)) => return (status, json_response(json.into())).into_response(),
        None => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    };
    let rest = stream::unfold(Some((messages, guard)), async |open| {
        let (mut messages, guard) = open?;
        Some(match messages.recv().await? {
            Outgoing::Progress(json) => (event(&json), Some((messages, guard))),
            Outgoing::Reply(_, json) => (event(&json), None),
        })
    });
    event_stream(stream::iter([first]).chain(with_keep_alive(rest)).map(Ok))
}

fn progress_sender(token: ProgressToken, sender: Sender<Outgoing>) -> OnProgress {
    Arc::new(move |progress| {
        let report = ProgressNotification::new(progress_report(token.clone(), progress));
        let json = encode(&ServerJsonRpcMessage::notification(report.into()));
        let sender = sender.clone();
        // A client that has gone needs no report.
        Box::pin(async move { _ = sender.send(Outgoing::Progress(json)).await })
    })
}

fn encode(message: &ServerJsonRpcMessage) -> Bytes {
    serde_json::to_vec(message).expect("a message holds nothing but JSON values").into()
}
