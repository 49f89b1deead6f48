use std::fmt;
use std::sync::Arc;

use axum::http::{HeaderName, HeaderValue};
use futures_util::future::BoxFuture;
use mcp_widget_protocol::{FieldError, JsonObject, Progress, Value};
use serde::Serialize;
use serde_json::json;

use super::script::{Recording, Script};
use crate::Identity;
use crate::auth::access::ImpliedScopes;
use crate::dispatch::dispatcher::Dispatcher;
use crate::dispatch::runner::Call;
use crate::dispatch::stop::Stop;
use crate::elicitation::{Answers, Modes};
use crate::request::audit::AuditEvent;
use crate::request::info::{Client, Request};
use crate::request::target::Target;

/// Sends a call, and returns its output and its text.
pub(super) type Sender<O> = for<'a> fn(Arc<Dispatcher>, &'a mut Call) -> BoxFuture<'a, Result<(O, String), Stop>>;

/// A request from a [`TestClient`](super::TestClient). Set its options, and then await it to send it.
#[must_use = "a call is not sent until it is awaited"]
pub struct TestCall<O> {
    dispatcher: Arc<Dispatcher>,
    implied_scopes: ImpliedScopes,
    target: Target,
    arguments: JsonObject,
    client: Client,
    request: Request,
    script: Arc<Script>,
    send: Sender<O>,
}

/// The outcome of a [`TestCall`]: its output, text, progress, questions and audit event.
#[derive(Debug)]
#[non_exhaustive]
pub struct Called<O> {
    /// The whole output, including any part that the model does not read, or the failure.
    pub output: Result<O, Failure>,
    /// The text that the model gets, or the failure's message.
    pub text: String,
    /// The progress reports that the handler sent.
    pub progress: Vec<Progress>,
    /// The message of each question that the handler asked.
    pub questions: Vec<String>,
    /// The call's audit event.
    pub audit: AuditEvent,
}

/// The error of a [`TestCall`] that ended without an output.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Failure {
    /// The message that the client gets.
    pub message: String,
    /// The validation errors, by field.
    pub fields: Vec<FieldError>,
    /// The cause of an internal error, which goes only to the server's log.
    pub cause: Option<String>,
}

impl<O> TestCall<O> {
    pub(super) fn new(
        dispatcher: Arc<Dispatcher>,
        implied_scopes: ImpliedScopes,
        caller: Identity,
        target: Target,
        arguments: JsonObject,
        send: Sender<O>,
    ) -> Self {
        let request = Request { caller, modes: Modes { forms: true, urls: true }, ..Request::default() };
        let (client, script) = Default::default();
        Self { dispatcher, implied_scopes, target, arguments, client, request, script, send }
    }

    /// Sets the caller, as if the verifier had returned it. The default is a caller who has not logged in.
    pub fn caller(mut self, caller: Identity) -> Self {
        self.request.caller = self.implied_scopes.grant(caller);
        self
    }

    /// Answers the question `key` with the fields of `form`. A question with no answer fails the call.
    ///
    /// The field of `choose` is named `choice`, and the field of `choose_many` is named `choices`.
    ///
    /// # Panics
    ///
    /// Panics if `form` cannot be serialized as JSON.
    pub fn answer(self, key: &str, form: &impl Serialize) -> Self {
        self.respond(key, json!({ "action": "accept", "content": form }))
    }

    /// Accepts the question `key`, which is a confirmation or a request to open a page.
    pub fn accept(self, key: &str) -> Self {
        self.respond(key, json!({ "action": "accept" }))
    }

    /// Declines the question `key`, of any kind.
    pub fn decline(self, key: &str) -> Self {
        self.respond(key, json!({ "action": "decline" }))
    }

    /// Makes the call as a client that does not support elicitation.
    pub fn without_questions(mut self) -> Self {
        self.request.modes = Modes::default();
        self
    }

    /// Cancels the call before its handler starts.
    pub fn cancelled(self) -> Self {
        self.request.cancellation.cancel();
        self
    }

    /// Adds to the request's `_meta`, such as `openai/locale`.
    pub fn meta(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.client.meta.insert(key.into(), value.into());
        self
    }

    /// Adds a header, which the handler sees and the verifier does not.
    ///
    /// # Panics
    ///
    /// Panics if `name` or `value` is not valid in an HTTP header.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        let name = HeaderName::try_from(name).expect("HTTP allows no such name of a header");
        self.client.headers.append(name, HeaderValue::try_from(value).expect("HTTP allows no such value of a header"));
        self
    }

    /// Sets the name that the client reports.
    pub fn client_name(mut self, name: &str) -> Self {
        self.client.name = Some(name.into());
        self
    }

    fn respond(self, key: &str, response: Value) -> Self {
        self.script.notes().responses.push((key.into(), response));
        self
    }
}

impl<O: Send + 'static> IntoFuture for TestCall<O> {
    type Output = Called<O>;
    type IntoFuture = BoxFuture<'static, Called<O>>;

    fn into_future(self) -> Self::IntoFuture {
        let Self { dispatcher, target, arguments, client, request, script, send, .. } = self;
        let request = Request { client: Arc::new(client), ..scripted(request, &script) };
        let mut call = Call { target, arguments: arguments.into(), answers: Answers::default(), request };
        Box::pin(async move {
            let (output, text) = match send(dispatcher, &mut call).await {
                Ok((output, text)) => (Ok(output), text),
                Err(stop) => {
                    let failure = Failure::new(stop, &call.target);
                    (Err(failure.clone()), failure.message)
                }
            };
            // A real reply also cancels the token, which stops blocking work.
            call.request.cancellation.cancel();
            let Recording { questions, progress, audit, .. } = std::mem::take(&mut *script.notes());
            Called { output, text, progress, questions, audit }
        })
    }
}

fn scripted(request: Request, script: &Arc<Script>) -> Request {
    let for_progress = script.clone();
    let for_audit = script.clone();
    Request {
        elicitor: Some(script.clone()),
        on_progress: Some(Arc::new(move |progress| {
            for_progress.notes().progress.push(progress);
            Box::pin(async {})
        })),
        on_audit: Some(Arc::new(move |event| for_audit.notes().audit = event)),
        ..request
    }
}

impl Failure {
    fn new(stop: Stop, target: &Target) -> Self {
        let message = stop.message(target);
        match stop {
            Stop::Invalid(fields) => Self { message, fields, cause: None },
            Stop::Internal(cause) => Self { message, fields: Vec::new(), cause: Some(cause) },
            _ => Self { message, fields: Vec::new(), cause: None },
        }
    }
}

impl<O> fmt::Debug for TestCall<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestCall").field("name", &self.target.name).finish_non_exhaustive()
    }
}
