//! How the mock host answers the widget's requests.

use std::rc::Rc;

use futures_util::future::{LocalBoxFuture, ready};
use mcp_widget_protocol::Value;
use mcp_widget_protocol::method::*;
use serde_json::json;
use wasm_bindgen_futures::spawn_local;

use super::MockHost;
use super::notifications::{failure, success};
use super::record::input_of;
use crate::Tool;
use crate::transport::{Refusal, response};

/// A widget treats this code as a refusal whatever the message says, and does not retry.
const INVALID_REQUEST: i32 = -32600;

pub(super) type Responder = dyn Fn(Value) -> LocalBoxFuture<'static, Answer>;

/// The mock host's response to a request. See [`MockHost::on`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// Replies with this result, which does not have to match the method.
    Result(Value),
    /// Replies with a JSON-RPC error that has this code and message.
    Error(i32, String),
    /// Never replies.
    Silence,
}

impl MockHost {
    /// Answers the widget's calls of a tool. An `Err` is the tool's failure.
    pub fn stub<T: Tool>(&self, tool: T, run: impl Fn(T::Input) -> Result<T::Output, String> + 'static) {
        self.stub_async(tool, move |input| ready(run(input)));
    }

    /// Answers the widget's calls of a tool as [`stub`](Self::stub) does, with an async function.
    pub fn stub_async<T: Tool, F>(&self, _tool: T, run: impl Fn(T::Input) -> F + 'static)
    where
        F: Future<Output = Result<T::Output, String>> + 'static,
    {
        let responder = move |params: Value| -> LocalBoxFuture<'static, Answer> {
            let outcome = run(input_of::<T>(params["arguments"].as_object().cloned().unwrap_or_default()));
            Box::pin(async {
                Answer::Result(outcome.await.map_or_else(|text| failure(&text), |output| success::<T>(&output)))
            })
        };
        self.0.stubs.borrow_mut().insert(T::NAME.into(), Rc::new(responder));
    }

    /// Answers every request of one method by calling `respond` with its parameters.
    pub fn on<R: Request>(&self, _method: R, respond: impl Fn(Value) -> Answer + 'static) {
        self.0
            .responders
            .borrow_mut()
            .insert(R::METHOD.into(), Rc::new(move |params| Box::pin(ready(respond(params)))));
    }

    /// Refuses every request of one method.
    pub fn refuse<R: Request>(&self, method: R, message: &str) {
        let refusal = Answer::Error(INVALID_REQUEST, message.into());
        self.on(method, move |_| refusal.clone());
    }

    pub(super) fn answer(&self, mut request: Value) {
        let params = request["params"].take();
        let method = request["method"].as_str().unwrap_or_default();
        let tool = params["name"].as_str().filter(|_| method == CallTool::METHOD);
        let stub = tool.and_then(|name| self.0.stubs.borrow().get(name).cloned());
        let answer = match stub.or_else(|| self.0.responders.borrow().get(method).cloned()) {
            Some(respond) => respond(params),
            None => Box::pin(ready(self.usual_answer(method, &params))),
        };
        // A reply that is late must not reach the `App` of a later mount.
        let port = self.link(|link| link.port.clone());
        let state = self.0.clone();
        spawn_local(async move {
            let outcome = match answer.await {
                Answer::Result(result) => Ok(crate::json::to_js(&result)),
                Answer::Error(code, message) => Err(Refusal { code, message }),
                Answer::Silence => return,
            };
            state.traffic.set(state.traffic.get() + 1);
            let _ = port.post_message(&response(&crate::json::to_js(&request["id"]), &outcome));
        });
    }

    fn usual_answer(&self, method: &str, params: &Value) -> Answer {
        match method {
            Initialize::METHOD => Answer::Result(self.greeting()),
            RequestDisplayMode::METHOD => Answer::Result(params.clone()),
            SetViewState::METHOD => {
                self.0.greeting.borrow_mut().host_context.view_state = params["state"].as_object().cloned();
                Answer::Result(json!({}))
            }
            SendMessage::METHOD | UpdateModelContext::METHOD | OpenLink::METHOD | DownloadFile::METHOD => {
                Answer::Result(json!({}))
            }
            CallTool::METHOD => Answer::Error(
                INVALID_REQUEST,
                format!("the tool {} has no stub. Call `MockHost::stub`.", params["name"]),
            ),
            _ => Answer::Error(Refusal::METHOD_NOT_FOUND, format!("{method} has no answer. Call `MockHost::on`.")),
        }
    }
}
