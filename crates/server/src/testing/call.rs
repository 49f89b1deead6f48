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

/// Gives the output and its text.
pub(super) type Sender<O> = for<'a> fn(Arc<Dispatcher>, &'a mut Call) -> BoxFuture<'a, Result<(O, String), Stop>>;

/// A request of a test. Awaiting it sends it.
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

/// All that came of a [`TestCall`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Called<O> {
    /// The whole output, whatever the model reads of it.
    pub output: Result<O, Failure>,
    /// The text that the model gets, or that of the failure.
    pub text: String,
    /// Each report of progress.
    pub progress: Vec<Progress>,
    /// The message of each question that was put.
    pub questions: Vec<String>,
    /// The call's audit event.
    pub audit: AuditEvent,
}

/// Why a [`TestCall`] gave no output.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Failure {
    /// What the client is told.
    pub message: String,
    /// The arguments that are named as wrong.
    pub fields: Vec<FieldError>,
    /// What only the server's log is told.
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

    /// Who calls, as if the verifier had said so. The default is someone who has not logged in.
    pub fn caller(mut self, caller: Identity) -> Self {
        self.request.caller = self.implied_scopes.grant(caller);
        self
    }

    /// Fills in the form of the question `key`. The field of `choose` is `choice`, and that of `choose_many` is
    /// `choices`. A question with no answer fails the call.
    pub fn answer(self, key: &str, form: &impl Serialize) -> Self {
        self.respond(key, json!({ "action": "accept", "content": form }))
    }

    /// Says yes to a confirmation, or to opening a page.
    pub fn accept(self, key: &str) -> Self {
        self.respond(key, json!({ "action": "accept" }))
    }

    /// Says no to any question.
    pub fn decline(self, key: &str) -> Self {
        self.respond(key, json!({ "action": "decline" }))
    }

    /// Calls as a client that cannot put questions to its user.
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
    /// If HTTP allows no such header.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        let name = HeaderName::try_from(name).expect("HTTP allows no such name of a header");
        self.client.headers.append(name, HeaderValue::try_from(value).expect("HTTP allows no such value of a header"));
        self
    }

    /// What the client calls itself.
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
            // As the reply does, which stops blocking work.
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
