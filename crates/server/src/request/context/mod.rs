mod ask;

use std::fmt;

use axum::http::HeaderMap;
use mcp_widget_protocol::{JsonObject, Progress};

use crate::Identity;
use crate::elicitation::Dialogue;
use crate::request::info::Request;

const MAX_MESSAGE_CHARACTERS: usize = 500;

/// What a handler is given beside its input.
pub struct Context<S = ()> {
    pub(crate) state: S,
    pub(crate) dialogue: Dialogue,
    pub(crate) request: Request,
}

impl<S> Context<S> {
    /// The value of [`Server::with_state`](crate::Server::with_state).
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Who makes the call.
    pub fn caller(&self) -> &Identity {
        &self.request.caller
    }

    /// Whether the client shows widgets. `None` means unknown: over HTTP, a client of the older handshake says so only
    /// in a request of which nothing is kept.
    pub fn client_has_apps(&self) -> Option<bool> {
        self.request.client.has_apps
    }

    /// What the client calls itself, such as `Visual Studio Code`, cut to 64 characters.
    pub fn client_name(&self) -> Option<&str> {
        self.request.client.name.as_deref()
    }

    /// The request's `_meta`. Like the hints that are read from it, it is the client's word, and authorises nothing.
    pub fn meta(&self) -> &JsonObject {
        &self.request.client.meta
    }

    /// The user's locale, such as `de-CH`, if the host has sent it. ChatGPT does.
    pub fn locale(&self) -> Option<&str> {
        self.hint(&["openai/locale", "webplus/i18n"])
    }

    /// The host's id of the conversation, if it has sent one. ChatGPT and VS Code do.
    pub fn session_hint(&self) -> Option<&str> {
        self.hint(&["openai/session", "vscode.conversationId"])
    }

    /// The host's anonymous id of the user, if it has sent one. ChatGPT does. Any client can make it up.
    pub fn user_hint(&self) -> Option<&str> {
        self.hint(&["openai/subject"])
    }

    /// The request's HTTP headers. On stdio there are none.
    pub fn headers(&self) -> &HeaderMap {
        &self.request.client.headers
    }

    /// The first header of this name, if it is ASCII.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers().get(name)?.to_str().ok()
    }

    /// Tells the client how far the work has come, if it has asked to be told. `done` must grow with each report.
    pub async fn progress(&self, done: f64, total: Option<f64>) {
        self.report(done, total, None).await;
    }

    /// As [`progress`](Self::progress), and says what is going on. A message is cut after 500 characters, with `…`.
    pub async fn progress_with_message(&self, done: f64, total: Option<f64>, message: impl Into<String>) {
        let mut message = message.into();
        if let Some((end, _)) = message.char_indices().nth(MAX_MESSAGE_CHARACTERS) {
            message.replace_range(end.., "…");
        }
        self.report(done, total, Some(message)).await;
    }

    /// Whether the client has cancelled the call. The handler is not stopped, so that it can finish a write.
    ///
    /// It is also true once the call has timed out, or a stopping server waits no longer. Work in `spawn_blocking` should take the
    /// context along and ask now and then, since nothing else can stop it.
    pub fn is_cancelled(&self) -> bool {
        self.request.cancellation.is_cancelled()
    }

    /// Completes when the call [is cancelled](Self::is_cancelled).
    pub async fn cancelled(&self) {
        self.request.cancellation.cancelled().await;
    }

    /// Whether the server has begun to shut down. The handler has 25 seconds left over HTTP, and 5 on stdio.
    pub fn is_shutting_down(&self) -> bool {
        self.request.shutdown.begun.is_cancelled()
    }

    /// Completes when the server [begins to shut down](Self::is_shutting_down). A handler that only waits, such as for
    /// news, should end then, so that the server need not wait for it.
    pub async fn shutting_down(&self) {
        self.request.shutdown.begun.cancelled().await;
    }

    fn hint(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|&key| self.meta().get(key)?.as_str())
    }

    async fn report(&self, done: f64, total: Option<f64>, message: Option<String>) {
        if let Some(report) = &self.request.on_progress {
            let mut progress = Progress::default();
            (progress.progress, progress.total, progress.message) = (done, total, message);
            report(progress).await;
        }
    }
}

impl<S> fmt::Debug for Context<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("caller", self.caller()).finish_non_exhaustive()
    }
}
