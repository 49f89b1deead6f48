//! Routes the cancellations and answers that a client of the older handshake sends in separate requests.
//!
//! All clients count their requests from the same numbers, and a host's users share its addresses. So `initialize` is
//! answered with a random session id, which the client repeats. Nothing is kept under it but the calls under way.

use std::sync::Arc;

use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::cancellations::{CallKey, Cancellations};
use super::direct::Direct;
use super::message::{Kind, Message, SESSION_ID, is_older_client};
use super::refusal::Refusal;
use super::restore::restore_error;
use super::{questions, session_id};
use crate::Identity;
use crate::elicitation::OpenQuestions;
use crate::request::extensions::JsonOnly;
use crate::request::withheld_error::WithheldError;

pub(super) struct Sessions {
    calls: Cancellations,
    questions: OpenQuestions,
    direct: Arc<Direct>,
}

impl Sessions {
    pub fn new(concurrency: usize, direct: Direct) -> Self {
        Self { calls: Cancellations::default(), questions: OpenQuestions::new(concurrency), direct: Arc::new(direct) }
    }

    /// Answers a message directly, or hands it to rmcp.
    pub async fn forward(&self, mut parts: Parts, Message { json, id, kind, .. }: Message, next: Next) -> Response {
        if let Kind::Answer = kind {
            return self.answer(&parts, &json);
        }
        let direct = self.direct.clone();
        let decoded = if let Kind::Call(target) = &kind { direct.decode(target, &parts, &json) } else { None };
        let run = |mut parts: Parts| async move {
            if let Some(request) = decoded {
                return direct.answer(request, parts).await;
            }
            let withheld = WithheldError::default();
            parts.extensions.insert(withheld.clone());
            let response = next.run(Request::from_parts(parts, json.into())).await;
            restore_error(response, withheld)
        };
        match (kind, id) {
            (Kind::Initialize(handshake), _) => {
                let mut response = run(parts).await;
                if let Ok(session) = HeaderValue::try_from(session_id::encode(&handshake)) {
                    response.headers_mut().insert(SESSION_ID, session);
                }
                response
            }
            (Kind::Call(_), Some(id)) if is_older_client(&parts.headers) => {
                let cancellation = self.calls.register(CallKey::new(&parts, id));
                parts.extensions.insert(cancellation);
                let session = parts.headers.get(SESSION_ID).and_then(|id| id.to_str().ok());
                let handshake = session.map(session_id::decode).unwrap_or_default();
                // A question needs an event stream.
                let takes_questions = handshake.modes.any() && parts.extensions.get::<JsonOnly>().is_none();
                parts.extensions.insert(handshake);
                if !takes_questions {
                    return run(parts).await;
                }
                let (channel, to_client) = self.questions.channel();
                parts.extensions.insert(channel);
                questions::interleave(run(parts), to_client).await
            }
            (Kind::Cancel { id }, _) => {
                self.calls.cancel(&CallKey::new(&parts, id));
                run(parts).await
            }
            _ => run(parts).await,
        }
    }

    /// Delivers an answer here, because rmcp accepts no replies without a session.
    fn answer(&self, parts: &Parts, json: &[u8]) -> Response {
        let caller: Identity = parts.extensions.get().cloned().unwrap_or_default();
        if self.questions.answer(serde_json::from_slice(json).unwrap_or_default(), &caller) {
            return StatusCode::ACCEPTED.into_response();
        }
        let problem = "No question with this id is open here. It may have expired, or another replica has asked it: \
                       route requests by their Mcp-Session-Id.";
        tracing::warn!("{problem}");
        Refusal::new(StatusCode::BAD_REQUEST, "invalid", problem).into_response()
    }
}
