//! Typed requests to the host, which wait for the handshake and time out.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use mcp_widget_protocol::method::{CallTool, Request};
use mcp_widget_protocol::{Hints, JsonObject, ModelReads, Progress, Tool, Value, WHOLE_OUTPUT_ARGUMENT};
use serde::de::DeserializeOwned;

use crate::bridge::OnProgress;
use crate::error::Error;
use crate::json::{self, Json};
use crate::reply::{check, check_tool_reply, forwards_no_calls};
use crate::session::{Connection, Session};
use crate::time::{sleep, unless};
use crate::tool::names::is_unknown_tool;
use crate::tool::output::output;
use crate::watch::Watch;

/// A request to the host, which is sent when it is awaited.
///
/// The request waits for the handshake. Dropping the future before the reply arrives asks the host to cancel it.
///
/// ```no_run
/// # async fn example(app: mcp_widget::App) -> Result<(), mcp_widget::Error> {
/// let timeout = std::time::Duration::from_secs(300);
/// app.open_link("https://example.com").timeout(timeout).await?;
/// # Ok(()) }
/// ```
#[must_use = "a call is not sent until it is awaited"]
pub struct Call<T> {
    request: Untyped,
    finish: fn(&Session, Json) -> Result<T, Error>,
}

/// The part of a call that does not depend on the result's type, so that its code is compiled only once.
#[derive(Clone)]
struct Untyped {
    session: Rc<Session>,
    method: &'static str,
    params: Result<Value, Error>,
    timeout: Duration,
    on_progress: Option<Rc<dyn Fn(Progress)>>,
    fit: Option<AdaptParams>,
    answer: Option<AnswerLocally>,
    tool: Option<CalledTool>,
}

/// The title and hints of the called tool, from its contract.
#[derive(Clone, Copy)]
pub(crate) struct CalledTool {
    pub title: &'static str,
    pub hints: Hints,
}

impl CalledTool {
    pub fn of<T: Tool>() -> Self {
        Self { title: T::TITLE.unwrap_or(T::NAME), hints: T::HINTS }
    }
}

/// Adapts the parameters to the host's handshake reply. May return fallback parameters, to send after a refusal.
type AdaptParams = fn(&mut Value, &Json) -> Option<Value>;

/// Answers in place of the host, once the handshake has shown that the request must not be sent.
type AnswerLocally = fn(&Session, &Value) -> Option<Result<Json, Error>>;

impl<T> Call<T> {
    pub(crate) fn new(
        session: &Rc<Session>,
        method: &'static str,
        params: Result<Value, Error>,
        finish: fn(&Session, Json) -> Result<T, Error>,
    ) -> Self {
        let session = session.clone();
        let timeout = session.options.request_timeout;
        let request =
            Untyped { session, method, params, timeout, on_progress: None, fit: None, answer: None, tool: None };
        Self { request, finish }
    }

    pub(crate) fn tool(
        session: &Rc<Session>,
        params: Result<Value, Error>,
        finish: fn(&Session, Json) -> Result<T, Error>,
    ) -> Self {
        Self::new(session, CallTool::METHOD, params, finish)
    }

    pub(crate) fn typed<C: Tool<Output = T>>(session: &Rc<Session>, input: &C::Input) -> Self
    where
        T: DeserializeOwned,
    {
        let call = Self::tool(session, tool_call_params::<C>(input), |_, reply| output(&reply.into()));
        call.for_tool(CalledTool::of::<C>())
    }

    pub(crate) fn for_tool(mut self, tool: CalledTool) -> Self {
        self.request.tool = Some(tool);
        self
    }

    pub(crate) fn called_tool(&self) -> Option<CalledTool> {
        self.request.tool
    }

    pub(crate) fn fitted_by(mut self, fit: AdaptParams) -> Self {
        self.request.fit = Some(fit);
        self
    }

    pub(crate) fn unless_answered_by(mut self, answer: AnswerLocally) -> Self {
        self.request.answer = Some(answer);
        self
    }

    /// Sets how long to wait with neither a reply nor progress before failing with [`Error::Timeout`].
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.request.timeout = timeout;
        self
    }

    /// Calls `report` with each progress notification of this request.
    pub fn on_progress(mut self, report: impl Fn(Progress) + 'static) -> Self {
        self.request.on_progress = Some(Rc::new(report));
        self
    }
}

impl<T: 'static> IntoFuture for Call<T> {
    type Output = Result<T, Error>;
    type IntoFuture = LocalBoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        let session = self.request.session.clone();
        let reply = self.request.send();
        Box::pin(async move { (self.finish)(&session, reply.await?) })
    }
}

/// A clone is another request with the same parameters.
impl<T> Clone for Call<T> {
    fn clone(&self) -> Self {
        Self { request: self.request.clone(), finish: self.finish }
    }
}

impl<T> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("method", &self.request.method).finish_non_exhaustive()
    }
}

impl Untyped {
    fn send(self) -> LocalBoxFuture<'static, Result<Json, Error>> {
        let Self { session, method, params, timeout, on_progress, fit, answer, tool } = self;
        Box::pin(async move {
            let mut params = params?;
            let reports = Watch::new(0u32);
            // A tool call always gets a progress token, because progress restarts the timeout.
            let on_progress =
                (on_progress.is_some() || method == CallTool::METHOD).then(|| count(&reports, on_progress));
            let exchange = async {
                let open = session.connection.wait_for(|&state| (state != Connection::Connecting).then_some(state));
                if open.await == Connection::Closed {
                    return Err(Error::Closed);
                }
                if let Some(answer) = answer.and_then(|answer| answer(&session, &params)) {
                    return answer;
                }
                let closed =
                    session.connection.wait_for(|&state| (state == Connection::Closed).then_some(Error::Closed));
                if method == CallTool::METHOD {
                    let reply = unless(closed, call_tool(&session, params, on_progress)).await?;
                    return reply.map_err(|error| unknown_if_lost(error, tool));
                }
                let mut fallback = fit.and_then(|fit| fit(&mut params, &session.greeting.get()));
                let attempts = async {
                    loop {
                        let reply = session.outbox.request(method, json::to_js(&params), on_progress.clone()).await;
                        match fallback.take() {
                            Some(plainer) if !reply.as_ref().is_ok_and(|reply| check(reply).is_ok()) => {
                                params = plainer;
                            }
                            _ => return Ok(reply?),
                        }
                    }
                };
                unless(closed, attempts).await?
            };
            unless(silence(&reports, timeout), exchange).await?
        })
    }
}

pub(crate) fn tool_call_params<T: Tool>(input: &T::Input) -> Result<Value, Error> {
    let mut params = untyped_tool_params(T::NAME, json::encode_data(input))?;
    if let ModelReads::Text | ModelReads::TextAnd(_) = T::MODEL_READS {
        params["arguments"][WHOLE_OUTPUT_ARGUMENT] = true.into();
    }
    Ok(params)
}

pub(crate) fn untyped_tool_params(name: &str, arguments: Result<Value, Error>) -> Result<Value, Error> {
    let mut params = JsonObject::new();
    params.insert("name".into(), name.into());
    params.insert("arguments".into(), json::into_object(arguments?)?.into());
    Ok(params.into())
}

/// Turns the error for a write's lost reply into `Error::Unknown`, since the server may have carried the write out.
fn unknown_if_lost(error: Error, tool: Option<CalledTool>) -> Error {
    let is_lost = tool.is_some_and(|tool| !tool.hints.read_only) && error.failure().may_have_run();
    match error {
        Error::Refused { message, .. } if is_lost => Error::Unknown { reason: message },
        other => other,
    }
}

/// Calls the tool under the gateway's prefix, if there is one, and under its own name if the host knows no such tool.
async fn call_tool(session: &Session, params: Value, on_progress: Option<OnProgress>) -> Result<Json, Error> {
    let names = &session.tool.names;
    let prefixed = names.prefixed(params["name"].as_str().unwrap_or_default());
    let message = json::to_js(&params);
    let unprefixed = prefixed.as_ref().map(|name| {
        json::set(&message, "name", &name.into());
        params.clone()
    });
    let mut own_call = session.tool.begin_own_call(params);
    let mut reply = session.outbox.request(CallTool::METHOD, message, on_progress.clone()).await;
    // Another call may have found out meanwhile that no prefix is needed, and then this one must be repeated too.
    if let (Some(name), Some(params), None | Some(false)) = (prefixed, unprefixed, names.needs_prefix.get()) {
        if is_unknown_tool(&reply, &name) {
            let retried = session.outbox.request(CallTool::METHOD, json::to_js(&params), on_progress).await;
            if !is_unknown_tool(&retried, params["name"].as_str().unwrap_or_default()) {
                names.needs_prefix.set(Some(false));
                reply = retried;
            }
        } else if reply.as_ref().is_ok_and(|result| !result.is_true("isError")) {
            names.needs_prefix.set(Some(true));
        }
    }
    own_call.reply = reply.as_ref().ok().cloned();
    if reply.as_ref().is_err_and(|refusal| forwards_no_calls(refusal, session)) {
        session.has_server.set_if_new(false);
        return Err(Error::NoServer);
    }
    Ok(check_tool_reply(reply?)?)
}

fn count(reports: &Watch<u32>, report: Option<Rc<dyn Fn(Progress)>>) -> OnProgress {
    let reports = reports.clone();
    Rc::new(move |params: Json| {
        reports.set(reports.get().wrapping_add(1));
        if let Some(report) = &report {
            report(params.loose());
        }
    })
}

async fn silence(reports: &Watch<u32>, timeout: Duration) -> Error {
    loop {
        let seen = reports.get();
        if unless(sleep(timeout), reports.wait_for(move |&count| (count != seen).then_some(()))).await.is_err() {
            return Error::Timeout;
        }
    }
}
