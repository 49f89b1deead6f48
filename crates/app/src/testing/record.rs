//! The record of what the widget has sent. Await [`MockHost::settle`] before reading it, so that the messages arrive.

use mcp_widget_protocol::method::{CallTool, Notification, Request, SendMessage};
use mcp_widget_protocol::task::TASK_ARGUMENT;
use mcp_widget_protocol::{ContentBlock, JsonObject, Value, WHOLE_OUTPUT_ARGUMENT, decode};
use serde::de::DeserializeOwned;

use super::MockHost;
use crate::Tool;

impl MockHost {
    /// Returns the text of each chat message.
    pub fn messages(&self) -> Vec<String> {
        let text =
            |content: &[ContentBlock]| content.iter().filter_map(ContentBlock::as_text).collect::<Vec<_>>().join("\n");
        self.requests(SendMessage).iter().map(|message| text(&message.content)).collect()
    }

    /// Returns the input of each call of a tool.
    pub fn calls<T: Tool>(&self, _tool: T) -> Vec<T::Input> {
        let calls = self.requests(CallTool).into_iter().filter(|call| call.name == T::NAME);
        calls.map(|call| input_of::<T>(call.arguments.unwrap_or_default())).collect()
    }

    /// Returns the parameters of each request of one method.
    pub fn requests<R: Request>(&self, _method: R) -> Vec<R::Params> {
        self.params_of(R::METHOD)
    }

    /// Returns the parameters of each notification of one method.
    pub fn notifications<N: Notification>(&self, _method: N) -> Vec<N::Params> {
        self.params_of(N::METHOD)
    }

    /// Returns every JSON-RPC message that the widget has sent, in order, and clears the record.
    pub fn take_wire(&self) -> Vec<Value> {
        self.0.wire.take()
    }

    fn params_of<T: DeserializeOwned>(&self, method: &str) -> Vec<T> {
        let none = serde_json::json!({});
        let wire = self.0.wire.borrow();
        let sent = wire.iter().filter(|message| message["method"] == method);
        sent.map(|message| typed(message.get("params").unwrap_or(&none))).collect()
    }
}

pub(super) fn input_of<T: Tool>(mut arguments: JsonObject) -> T::Input {
    arguments.remove(WHOLE_OUTPUT_ARGUMENT);
    arguments.remove(TASK_ARGUMENT);
    decode(&arguments.into()).expect("the arguments fit the tool's input")
}

fn typed<T: DeserializeOwned>(value: &Value) -> T {
    decode(value).expect("what the widget sent fits its type")
}
