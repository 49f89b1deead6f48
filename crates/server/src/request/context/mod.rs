mod ask;

use std::fmt;

use axum::http::HeaderMap;
use mcp_widget_protocol::{JsonObject, Progress};

use crate::Identity;
use crate::elicitation::Dialogue;
use crate::request::info::Request;

const MAX_MESSAGE_CHARACTERS: usize = 500;

/// A handler's access to the server's state, the caller, progress reports, cancellation and questions to the user.
///
/// ```
/// use mcp_widget_server::{Context, Empty, ToolError};
///
/// async fn reindex(_: Empty, context: Context<Vec<String>>) -> Result<Empty, ToolError> {
///     let folders = context.state();
///     for (done, folder) in folders.iter().enumerate() {
///         if context.is_cancelled() {
///             return Err(ToolError::new("Indexing was cancelled."));
///         }
///         context.progress_with_message(done as f64, Some(folders.len() as f64), folder).await;
///     }
///     Ok(Empty {})
/// }
/// ```
pub struct Context<S = ()> {
    pub(crate) state: S,
    pub(crate) dialogue: Dialogue,
    pub(crate) request: Request,
}

impl<S> Context<S> {
    /// Returns the state that was set with [`Server::with_state`](crate::Server::with_state).
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Returns the identity of the caller.
    pub fn caller(&self) -> &Identity {
        &self.request.caller
    }

    /// Returns whether the client shows widgets, or `None` if that is unknown.
    ///
    /// Over HTTP, a client of the older handshake declares this only in `initialize`, which the server does not store.
    pub fn client_has_apps(&self) -> Option<bool> {
        self.request.client.has_apps
    }

    /// Returns the name that the client reports, such as `Visual Studio Code`, cut to 64 characters.
    pub fn client_name(&self) -> Option<&str> {
        self.request.client.name.as_deref()
    }

    /// Returns the request's `_meta`.
    ///
    /// The client can send anything here, so never use it, or the hints that are read from it, for authorization.
    pub fn meta(&self) -> &JsonObject {
        &self.request.client.meta
    }

    /// Returns the user's locale, such as `de-CH`, if the host sent it. ChatGPT does.
    #[doc(alias("i18n", "language"))]
    pub fn locale(&self) -> Option<&str> {
        self.hint(&["openai/locale", "webplus/i18n"])
    }

    /// Returns the host's id of the conversation, if it sent one. ChatGPT and VS Code do.
    pub fn session_hint(&self) -> Option<&str> {
        self.hint(&["openai/session", "vscode.conversationId"])
    }

    /// Returns the host's anonymous id of the user, if it sent one. ChatGPT does. Any client can forge it.
    pub fn user_hint(&self) -> Option<&str> {
        self.hint(&["openai/subject"])
    }

    /// Returns the request's HTTP headers, which are empty on stdio.
    pub fn headers(&self) -> &HeaderMap {
        &self.request.client.headers
    }

    /// Returns the first header with this name, if its value is ASCII.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers().get(name)?.to_str().ok()
    }

    /// Reports progress to the client, if it asked for progress. `done` must increase with each report.
    pub async fn progress(&self, done: f64, total: Option<f64>) {
        self.report(done, total, None).await;
    }

    /// Reports [progress](Self::progress) with a status message. A message is cut after 500 characters, with `…`.
    pub async fn progress_with_message(&self, done: f64, total: Option<f64>, message: impl Into<String>) {
        let mut message = message.into();
        if let Some((end, _)) = message.char_indices().nth(MAX_MESSAGE_CHARACTERS) {
            message.replace_range(end.., "…");
        }
        self.report(done, total, Some(message)).await;
    }

    /// Returns whether the client has cancelled the call. The handler keeps running, so that it can finish a write.
    ///
    /// This is also true once the call has timed out, or once a shutdown's grace period has ended. Work in
    /// `spawn_blocking` should take the context along and check it regularly, since nothing else can stop that work.
    pub fn is_cancelled(&self) -> bool {
        self.request.cancellation.is_cancelled()
    }

    /// Completes when the call [is cancelled](Self::is_cancelled).
    pub async fn cancelled(&self) {
        self.request.cancellation.cancelled().await;
    }

    /// Returns whether the server has begun to shut down. From then, a handler has 25 seconds over HTTP, and 5 on
    /// stdio.
    pub fn is_shutting_down(&self) -> bool {
        self.request.shutdown.begun.is_cancelled()
    }

    /// Completes when the server [begins to shut down](Self::is_shutting_down).
    ///
    /// A handler that only waits, such as a long poll, should return then so that it does not delay the shutdown.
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
