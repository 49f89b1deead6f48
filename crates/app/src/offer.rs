//! Tools that the widget offers to the model.

use std::fmt::Display;
use std::rc::Rc;

use mcp_widget_protocol::method::ToolListChanged;
use mcp_widget_protocol::{DecodeError, ToolDefinition};
use schemars::JsonSchema;

use crate::json::Json;
use crate::offered::{Offer, Outcome};
use crate::session::Session;
use crate::{App, Connection, Empty, Subscription, Tool, json};

impl App {
    /// Offers a tool to the model for as long as the subscription lives. An `Err` from `handler` reaches the model as
    /// the tool's failure. Of two offers with one name, the later is used.
    pub fn offer<T, F, E>(&self, _tool: T, handler: impl Fn(T::Input) -> F + 'static) -> Subscription
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
        F: Future<Output = Result<T::Output, E>> + 'static,
        E: Display,
    {
        let run = Box::new(move |arguments: Json| -> Outcome {
            let work = arguments.decode().map_err(DecodeError::from).map(&handler);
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
