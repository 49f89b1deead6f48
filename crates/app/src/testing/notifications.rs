//! The notifications and requests that the mock host sends to the widget.

use futures_channel::oneshot;
use mcp_widget_protocol::method::*;
use mcp_widget_protocol::{TOOL_NAME_META, Value, decode};
use serde_json::json;

use super::{MockHost, encode};
use crate::json::Json;
use crate::transport::Refusal;
use crate::{Empty, Error, Tool, tool};

impl MockHost {
    /// Sends arguments that the model is still writing.
    pub fn send_partial_input(&self, arguments: Value) {
        self.notify_untyped(ToolInputPartial::METHOD, json!({ "arguments": arguments }));
    }

    /// Sends the call's complete arguments.
    pub fn send_input<T: Tool>(&self, _tool: T, input: &T::Input) {
        self.notify_untyped(ToolInput::METHOD, json!({ "arguments": encode(input) }));
    }

    /// Sends the call's result, in the form that `mcp-widget-server` produces.
    pub fn send_output<T: Tool>(&self, _tool: T, output: &T::Output) {
        self.notify_untyped(ToolFinished::METHOD, success::<T>(output));
    }

    /// Sends a result that says the tool failed.
    pub fn send_failure(&self, message: &str) {
        self.notify_untyped(ToolFinished::METHOD, failure(message));
    }

    /// Notifies the widget that the call was cancelled.
    pub fn send_cancelled(&self, reason: &str) {
        self.notify_untyped(ToolCancelled::METHOD, json!({ "reason": reason }));
    }

    /// Sends any notification to the widget.
    pub fn notify<N: Notification>(&self, _method: N, params: &N::Params) {
        self.notify_untyped(N::METHOD, encode(params));
    }

    /// Sends a notification whose parameters need not fit its method.
    pub fn notify_untyped(&self, method: &str, params: Value) {
        self.post(&crate::json::to_js(&json!({ "jsonrpc": "2.0", "method": method, "params": params })));
    }

    /// Tears the widget down, and waits for its reply.
    ///
    /// # Panics
    ///
    /// Panics if the widget replies with an error.
    pub async fn tear_down(&self) {
        self.request(Teardown, &Empty {}).await.expect("a widget accepts its teardown");
    }

    /// Calls a tool that the widget offers, as the model would.
    pub async fn call<T: Tool>(&self, _tool: T, input: &T::Input) -> Result<T::Output, Error> {
        let reply =
            self.request_untyped(CallTool::METHOD, json!({ "name": T::NAME, "arguments": encode(input) })).await?;
        tool::output::output(&Json::from(&reply).into())
    }

    /// Sends any request, and waits for the widget's reply.
    pub async fn request<R: Request>(&self, _method: R, params: &R::Params) -> Result<R::Result, Error> {
        Ok(decode(&self.request_untyped(R::METHOD, encode(params)).await?)?)
    }

    /// Sends a request whose parameters need not fit its method.
    pub async fn request_untyped(&self, method: &str, params: Value) -> Result<Value, Error> {
        self.exchange(method, params, "host").await
    }

    pub(super) async fn exchange(&self, method: &str, params: Value, prefix: &str) -> Result<Value, Error> {
        let id = format!("{prefix}-{}", self.0.next_id.replace(self.0.next_id.get() + 1));
        let (sender, reply) = oneshot::channel();
        self.0.pending.borrow_mut().insert(id.clone(), sender);
        self.post_quietly(&crate::json::to_js(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }),
        ));
        let mut reply = reply.await.map_err(|_| Error::Closed)?;
        match &reply["error"] {
            Value::Null => Ok(reply["result"].take()),
            error => Err(Refusal::from_js(&crate::json::to_js(error)).into()),
        }
    }
}

pub(super) fn success<T: Tool>(output: &T::Output) -> Value {
    let output = encode(output);
    json!({
        "content": [{ "type": "text", "text": output.to_string() }],
        "structuredContent": output,
        "_meta": { TOOL_NAME_META: T::NAME },
    })
}

pub(super) fn failure(message: &str) -> Value {
    json!({ "content": [{ "type": "text", "text": message }], "isError": true })
}
