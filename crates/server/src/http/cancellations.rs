//! Lets a client of the older handshake cancel a call, which it does in a request of its own.
//!
//! All clients count their requests from the same numbers, and a host's users share its addresses. So `initialize` is
//! answered with a random session id, which the client repeats. Nothing is kept under it but the calls under way.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use mcp_widget_protocol::Value;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::message::{Kind, Message, is_older_client};
use crate::Identity;
use crate::extensions::Cancellation;

pub(super) const SESSION_ID: HeaderName = HeaderName::from_static("mcp-session-id");

#[derive(PartialEq)]
struct CallKey {
    session: Option<HeaderValue>,
    caller: Option<String>,
    id: Value,
}

impl CallKey {
    fn new(parts: &Parts, id: Value) -> Self {
        let session = parts.headers.get(SESSION_ID).cloned();
        // One session may come from several addresses.
        let caller =
            parts.extensions.get::<Identity>().filter(|caller| session.is_none() || caller.subject().is_some());
        Self { caller: caller.map(Identity::to_string), session, id }
    }
}

/// The calls under way.
#[derive(Default)]
pub(super) struct Cancellations(Mutex<Vec<(CallKey, Weak<CancellationToken>)>>);

impl Cancellations {
    /// Hands a message to rmcp.
    pub async fn forward(&self, mut parts: Parts, Message { json, id, kind }: Message, next: Next) -> Response {
        let run = |parts| next.run(Request::from_parts(parts, json.into()));
        match (kind, id) {
            (Kind::Initialize, _) => {
                let mut response = run(parts).await;
                if let Ok(session) = HeaderValue::try_from(Uuid::new_v4().to_string()) {
                    response.headers_mut().insert(SESSION_ID, session);
                }
                response
            }
            (Kind::Call { .. }, Some(id)) if is_older_client(&parts.headers) => {
                let cancellation = self.register(CallKey::new(&parts, id));
                parts.extensions.insert(cancellation);
                run(parts).await
            }
            (Kind::Cancel { id }, _) => {
                let key = CallKey::new(&parts, id);
                // rmcp checks the host and the origin.
                let response = run(parts).await;
                if response.status() == StatusCode::ACCEPTED {
                    self.cancel(&key);
                }
                response
            }
            _ => run(parts).await,
        }
    }

    fn register(&self, key: CallKey) -> Cancellation {
        let (token, mut calls) = (Arc::default(), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        calls.retain(|(_, token)| token.strong_count() > 0);
        calls.push((key, Arc::downgrade(&token)));
        Cancellation(token)
    }

    /// Of two calls that cannot be told apart, neither is cancelled.
    fn cancel(&self, key: &CallKey) {
        let calls = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let meant: Vec<_> = calls.iter().filter(|(other, _)| other == key).filter_map(|(_, it)| it.upgrade()).collect();
        if let [only] = &meant[..] {
            only.cancel();
        }
    }
}
