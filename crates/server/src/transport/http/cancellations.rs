//! Lets a client of the older handshake cancel a call, which it does in a request of its own.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::http::HeaderValue;
use axum::http::request::Parts;
use mcp_widget_protocol::Value;
use tokio_util::sync::CancellationToken;

use super::message::SESSION_ID;
use crate::Identity;
use crate::request::extensions::Cancellation;

#[derive(PartialEq)]
pub(super) struct CallKey {
    session: Option<HeaderValue>,
    caller: Option<String>,
    id: Value,
}

impl CallKey {
    pub fn new(parts: &Parts, id: Value) -> Self {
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
    pub fn register(&self, key: CallKey) -> Cancellation {
        let token = Arc::default();
        let mut calls = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        calls.retain(|(_, token)| token.strong_count() > 0);
        calls.push((key, Arc::downgrade(&token)));
        Cancellation(token)
    }

    /// Cancels the call with this key. If several calls have the key, none is cancelled.
    pub fn cancel(&self, key: &CallKey) {
        let calls = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let meant: Vec<_> = calls.iter().filter(|(other, _)| other == key).filter_map(|(_, it)| it.upgrade()).collect();
        if let [only] = &meant[..] {
            only.cancel();
        }
    }
}
