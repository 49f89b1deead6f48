//! Runs a handler with a timeout, reruns it after each answered question, and records its audit event.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::Extensions;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use mcp_widget_protocol::Value;
use serde::Serialize;
use serde_json::json;

use crate::dispatch::stop::{MAX_QUESTIONS, Stop};
use crate::elicitation::{Answers, Dialogue, Question, Signer};
use crate::request::audit::Audit;
use crate::request::info::Request;
use crate::request::target::{Method, Target};
use crate::util::hash::short_hash;
use crate::util::text::for_log;
use crate::{Context, ToolError};

pub(crate) struct Runner {
    pub signer: Signer,
    pub audits_arguments: bool,
    pub services: Arc<Extensions>,
}

/// One request for something that has a handler.
pub(crate) struct Call {
    pub target: Target,
    pub arguments: Value,
    pub answers: Answers,
    pub request: Request,
}

impl Call {
    /// Returns a hash of the target, the arguments and the caller's subject. It binds signed elicitation state, or a
    /// task, to this call.
    pub fn binding(&self) -> String {
        let Target { method, name } = &self.target;
        let name = if *method == Method::CallTool { name.clone() } else { format!("{} {name}", method.as_str()) };
        let mut call = json!([name, self.arguments, self.request.caller.subject()]);
        call.sort_all_objects();
        short_hash(&call.to_string())
    }
}

pub(crate) type Work<'a, T> = dyn Fn(&Value, Context) -> BoxFuture<'static, Result<T, ToolError>> + Send + Sync + 'a;

impl Runner {
    pub fn begin_audit(&self, target: Target, arguments: &impl Serialize) -> Audit {
        let arguments = self.audits_arguments.then(|| json!(arguments).to_string());
        Audit { target, start: Instant::now(), arguments }
    }

    pub fn open_dialogue(&self, call: &mut Call) -> Result<Dialogue, Stop> {
        let answers = std::mem::take(&mut call.answers);
        self.signer.open(answers, || call.binding()).ok_or(Stop::StaleState)
    }

    /// Runs `work`, and runs it again after each answer. `timeout` applies to each run.
    pub async fn run<T>(&self, call: &mut Call, work: &Work<'_, T>, timeout: Duration) -> Result<T, Stop> {
        let mut dialogue = self.open_dialogue(call)?;
        call.request.services = self.services.clone();
        let request = &call.request;
        for _ in 0..=MAX_QUESTIONS {
            let context = Context { state: (), dialogue: dialogue.clone(), request: request.clone() };
            let question = match attempt(async { work(&call.arguments, context).await }, request, timeout).await {
                Err(Stop::CannotAsk(question)) if request.modes.take(&question) => *question,
                outcome => return outcome,
            };
            let Some(elicitor) = &request.elicitor else {
                return Err(Stop::InputRequired(Box::new(self.signer.ask(dialogue, question, &call.binding()))));
            };
            let response = tokio::select! {
                response = elicitor.ask(&question, &request.caller) => {
                    response.map_err(|reason| unanswered("unanswered", &question, &reason))
                }
                () = request.cancellation.cancelled() => Err(unanswered("cancelled", &question, "the call was cancelled")),
                // No answer can reach a server that has stopped listening.
                _ = request.shutdown.begun.run_until_cancelled(request.shut_down()) => {
                    Err(unanswered("shutdown", &question, "the server is shutting down"))
                }
            };
            dialogue.record(&question, response?);
        }
        Err(Stop::TooManyQuestions)
    }
}

async fn attempt<T>(
    work: impl Future<Output = Result<T, ToolError>>,
    request: &Request,
    timeout: Duration,
) -> Result<T, Stop> {
    tokio::select! {
        biased;
        // rmcp would never answer a request whose handler panics.
        outcome = AssertUnwindSafe(work).catch_unwind() => Ok(outcome.map_err(|_| Stop::Panic)??),
        () = tokio::time::sleep(timeout) => Err(Stop::Timeout(timeout)),
        () = request.shut_down() => Err(Stop::Shutdown),
    }
}

fn unanswered(outcome: &'static str, question: &Question, reason: &str) -> Stop {
    Stop::Unanswered { outcome, question: question.message.clone(), reason: reason.into() }
}

/// Logs how a call has ended.
pub(crate) fn end_audit<T>(audit: &Audit, request: &Request, ending: &Result<T, Stop>) {
    let Target { method, name } = &audit.target;
    match ending {
        Err(Stop::Internal(cause)) if *method == Method::CallTool => {
            tracing::error!(tool = name, cause = for_log(cause), "the tool failed");
        }
        Err(Stop::Internal(cause)) => {
            tracing::error!(method = method.as_str(), name, cause = for_log(cause), "the request failed")
        }
        _ => {}
    }
    let is_cancelled = request.cancellation.is_cancelled();
    let outcome = ending.as_ref().map_or_else(|stop| stop.outcome(*method, is_cancelled), |_| "ok");
    audit.record(&request.caller, outcome);
    if let Some(on_audit) = &request.on_audit {
        on_audit(audit.event(&request.caller, outcome));
    }
}
