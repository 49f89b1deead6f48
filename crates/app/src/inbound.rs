//! What the host starts: its notifications and its requests.

use std::rc::Rc;

use futures_util::future::{join_all, ready};
use mcp_widget_protocol::method::*;
use mcp_widget_protocol::{JsonObject, Value};
use wasm_bindgen_futures::spawn_local;

use crate::bridge::{Handler, Reply};
use crate::session::Session;
use crate::time::{sleep, unless};
use crate::transport::Refusal;
use crate::{Connection, json};

impl Handler for Session {
    fn on_notification(self: Rc<Self>, method: &str, mut params: Value) {
        match method {
            ToolInputPartial::METHOD => self.tool.receive_partial_input(arguments(&mut params)),
            ToolInput::METHOD => {
                self.tool.receive_input(arguments(&mut params));
                self.view_state.load();
            }
            ToolFinished::METHOD => self.tool.receive_result(json::tool_result(params)),
            ToolCancelled::METHOD => self.tool.cancel(params["reason"].as_str().map(Into::into)),
            HostContextChanged::METHOD => self.change_context(json::loose(&params)),
            Teardown::METHOD => spawn_local(self.tear_down()),
            _ => {}
        }
    }

    #[cfg_attr(not(feature = "tools"), expect(unused_variables))]
    fn on_request(self: Rc<Self>, method: &str, params: Value) -> Reply {
        let done = || Ok(JsonObject::new().into());
        match method {
            Ping::METHOD => Box::pin(ready(done())),
            Teardown::METHOD => Box::pin(async move {
                self.tear_down().await;
                done()
            }),
            #[cfg(feature = "tools")]
            ListTools::METHOD => Box::pin(ready(Ok(crate::offer::list(&self)))),
            #[cfg(feature = "tools")]
            CallTool::METHOD => crate::offer::call(&self, params),
            _ => Box::pin(ready(Err(Refusal { code: Refusal::METHOD_NOT_FOUND, message: "Method not found".into() }))),
        }
    }
}

impl Session {
    async fn tear_down(self: Rc<Self>) {
        let handlers = join_all(self.teardown.iter().map(|handler| handler()));
        let _ = unless(sleep(self.options.teardown_timeout), handlers).await;
        self.view_state.flush();
        self.connection.set(Connection::Closed);
    }
}

/// VS Code may pass the model's arguments on as JSON text.
pub(crate) fn arguments(params: &mut Value) -> Option<JsonObject> {
    let arguments = match params.get_mut("arguments").map(Value::take) {
        Some(Value::String(text)) => json::parse(&text)?,
        None | Some(Value::Null) => return Some(JsonObject::new()),
        Some(other) => other,
    };
    json::into_object(arguments).ok()
}
