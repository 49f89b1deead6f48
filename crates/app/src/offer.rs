//! Tools that the widget offers to the model.

use std::fmt::Display;
use std::rc::Rc;

use futures_util::future::{LocalBoxFuture, ready};
use mcp_widget_protocol::method::{ToolListChanged, ToolPage};
use mcp_widget_protocol::{ToolDefinition, Value, decode};
use schemars::JsonSchema;

use crate::bridge::Reply;
use crate::inbound::arguments;
use crate::session::Session;
use crate::transport::Refusal;
use crate::{App, Connection, Empty, Subscription, Tool, ToolResult, json};

const INVALID_PARAMS: i32 = -32602;

type Outcome = LocalBoxFuture<'static, Result<Value, String>>;

pub(crate) struct Offer {
    definition: ToolDefinition,
    run: Box<dyn Fn(Value) -> Outcome>,
}

impl App {
    /// Offers a tool to the model for as long as the subscription lives. An `Err` from `handler` reaches the model as
    /// the tool's failure. Of two offers with one name, the later is used.
    pub fn offer<T, F, E>(&self, _tool: T, handler: impl Fn(T::Input) -> F + 'static) -> Subscription
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
        F: Future<Output = Result<T::Output, E>> + 'static,
        E: Display,
    {
        let run = Box::new(move |arguments: Value| -> Outcome {
            let work = decode(&arguments).map(&handler);
            Box::pin(async move {
                let work = work.map_err(|error| format!("Invalid arguments: {error}"))?;
                let output = work.await.map_err(|error| error.to_string())?;
                json::encode_data(&output).map_err(|error| error.to_string())
            })
        });
        let registered = self.0.offered.add(Rc::new(Offer { definition: ToolDefinition::of::<T>(), run }));
        announce(&self.0);
        let session = Rc::downgrade(&self.0);
        Subscription::new(move || {
            drop(registered);
            if let Some(session) = session.upgrade() {
                announce(&session);
            }
        })
    }
}

fn announce(session: &Session) {
    // The host first lists the tools after the handshake.
    if session.connection.get() != Connection::Connecting {
        session.notify::<ToolListChanged>(&Empty {});
    }
}

pub(crate) fn list(session: &Session) -> Value {
    let mut page = ToolPage::default();
    for offer in session.offered.iter() {
        page.tools.retain(|earlier| earlier.name != offer.definition.name);
        page.tools.push(offer.definition.clone());
    }
    serde_json::to_value(page).unwrap_or_default()
}

pub(crate) fn call(session: &Session, mut params: Value) -> Reply {
    let arguments = arguments(&mut params).map_or(Value::Null, Value::Object);
    let name = params["name"].as_str().unwrap_or_default();
    let Some(offer) = session.offered.iter().rfind(|offer| offer.definition.name == name) else {
        let message = format!("This widget offers no tool called `{name}`.");
        return Box::pin(ready(Err(Refusal { code: INVALID_PARAMS, message })));
    };
    let outcome = (offer.run)(arguments);
    Box::pin(async move {
        let mut result = ToolResult::default();
        match outcome.await {
            Ok(output) => (result.content, result.structured_content) = (vec![output.to_string().into()], Some(output)),
            Err(message) => (result.content, result.is_error) = (vec![message.into()], Some(true)),
        }
        Ok(serde_json::to_value(result).unwrap_or_default())
    })
}
