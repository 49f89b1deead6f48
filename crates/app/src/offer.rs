//! Tools that the widget offers to the model.

use std::fmt::Display;
use std::rc::Rc;

use mcp_widget_protocol::method::ToolListChanged;
use mcp_widget_protocol::{ContentBlock, DecodeError, ToolDefinition, ToolResult};
use schemars::JsonSchema;
use serde::Serialize;

use crate::json::Json;
use crate::offered::{Offer, Outcome};
use crate::session::Session;
use crate::{App, Connection, Empty, Subscription, Tool, json, webmcp};

/// The reply of a tool that the widget offers: its output, with optional text and attachments.
///
/// A handler for [`App::offer`] may also return the bare output.
#[derive(Clone, Debug)]
pub struct OfferReply<T> {
    output: T,
    text: Option<String>,
    blocks: Vec<ContentBlock>,
}

impl<T> OfferReply<T> {
    /// Creates a reply. Unless you set [`text`](Self::text), the result's text is the output as JSON.
    pub fn new(output: T) -> Self {
        Self { output, text: None, blocks: Vec::new() }
    }

    /// Sets the text that the model reads.
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    /// Adds an image, such as one from [`to_png`](crate::to_png), a sound, a resource or a link after the text.
    pub fn attach(mut self, block: impl Into<ContentBlock>) -> Self {
        self.blocks.push(block.into());
        self
    }
}

impl<T> From<T> for OfferReply<T> {
    fn from(output: T) -> Self {
        Self::new(output)
    }
}

impl<T: Serialize> OfferReply<T> {
    fn into_result(self) -> Result<ToolResult, String> {
        let output = json::encode_data(&self.output).map_err(|error| error.to_string())?;
        let text = self.text.unwrap_or_else(|| output.to_string());
        let mut result = ToolResult::default();
        result.content = std::iter::once(text.into()).chain(self.blocks).collect();
        result.structured_content = Some(output);
        Ok(result)
    }
}

impl App {
    /// Offers a tool to the model for as long as the subscription lives.
    ///
    /// The tool is offered through the host's bridge, and through WebMCP if the page has `document.modelContext`.
    /// `handler` returns the output or an [`OfferReply`], and its `Err` reaches the model as the tool's failure. If two
    /// offers have the same name, the later one is used.
    #[doc(alias = "oncalltool", alias = "onlisttools", alias = "registerTool", alias = "WebMCP")]
    pub fn offer<T, F, R, E>(&self, _tool: T, handler: impl Fn(T::Input) -> F + 'static) -> Subscription
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
        F: Future<Output = Result<R, E>> + 'static,
        R: Into<OfferReply<T::Output>>,
        E: Display,
    {
        let run = Box::new(move |arguments: Json| -> Outcome {
            let work = arguments.decode().map_err(DecodeError::from).map(&handler);
            Box::pin(async move {
                let work = work.map_err(|error| format!("Invalid arguments: {error}"))?;
                work.await.map_err(|error| error.to_string())?.into().into_result()
            })
        });
        let registered = self.0.offered.add(Rc::new(Offer { definition: ToolDefinition::of::<T>(), run }));
        announce(&self.0, T::NAME);
        let session = Rc::downgrade(&self.0);
        Subscription::new(move || {
            drop(registered);
            if let Some(session) = session.upgrade() {
                announce(&session, T::NAME);
            }
        })
    }
}

fn announce(session: &Session, name: &'static str) {
    webmcp::update(session, name);
    // The host first lists the tools after the handshake.
    if session.connection.get() != Connection::Connecting {
        session.notify::<ToolListChanged>(&Empty {});
    }
}
