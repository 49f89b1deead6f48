use std::fmt;

use mcp_widget_protocol::EXTENSION_ID;
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;

use crate::Identity;
use crate::ask::Dialogue;
use crate::extensions::{self, JsonOnly};

/// What a handler is given beside its input.
pub struct Context<S = ()> {
    pub(crate) state: S,
    pub(crate) caller: Identity,
    pub(crate) dialogue: Dialogue,
    pub(crate) request: RequestContext<RoleServer>,
}

impl<S> Context<S> {
    /// The value of [`Server::with_state`](crate::Server::with_state).
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Who makes the call.
    pub fn caller(&self) -> &Identity {
        &self.caller
    }

    /// Whether the client shows widgets. `None` means unknown: over HTTP, a client of the older handshake says so only
    /// in a request of which nothing is kept.
    pub fn client_has_apps(&self) -> Option<bool> {
        let is_stateless_legacy = self.request.meta.client_capabilities().is_none()
            && self.request.extensions.get::<axum::http::request::Parts>().is_some();
        let capabilities = self.request.client_capabilities().filter(|_| !is_stateless_legacy)?;
        Some(capabilities.extensions.is_some_and(|extensions| extensions.contains_key(EXTENSION_ID)))
    }

    /// Tells the client how far the work has come, if it has asked to be told. `done` must grow with each report.
    pub async fn progress(&self, done: f64, total: Option<f64>) {
        let Some(token) = self.request.meta.get_progress_token() else { return };
        if extensions::find::<JsonOnly>(&self.request).is_some() {
            return;
        }
        let mut report = ProgressNotificationParam::new(token, done);
        report.total = total;
        // A client that has gone needs no report.
        let _ = self.request.peer.notify_progress(report).await;
    }

    /// Whether the client has cancelled the call. The handler is not stopped, so that it can finish a write.
    ///
    /// It is also true once the call has timed out, or the server has stopped. Work in `spawn_blocking` should take the
    /// context along and ask now and then, since nothing else can stop it.
    pub fn is_cancelled(&self) -> bool {
        self.request.ct.is_cancelled()
    }

    /// Completes when the call [is cancelled](Self::is_cancelled).
    pub async fn cancelled(&self) {
        self.request.ct.cancelled().await;
    }
}

impl<S> fmt::Debug for Context<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("request", &self.request.id).finish_non_exhaustive()
    }
}
