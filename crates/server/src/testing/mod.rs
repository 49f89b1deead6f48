//! Tests a server in process, through the same authorization, validation and handlers as a client's request.
//!
//! ```
//! use mcp_widget_server::{Context, Empty, Identity, Server, Tool, ToolError};
//!
//! struct Wipe;
//! impl Tool for Wipe {
//!     const NAME: &str = "wipe";
//!     const DESCRIPTION: &str = "Delete all notes.";
//!     const SCOPES: &[&str] = &["write"];
//!     type Input = Empty;
//!     type Output = Empty;
//! }
//!
//! async fn wipe(_: Empty, context: Context) -> Result<Empty, ToolError> {
//!     if context.confirm("sure", "Delete all notes?")? { Ok(Empty {}) } else { Err(ToolError::new("Kept.")) }
//! }
//!
//! # tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
//! let client = Server::new("notes", "1.0.0").tool(Wipe, wipe).test_client().unwrap();
//! let editor = Identity::new("editor").with_scopes(["write"]);
//! let called = client.call(Wipe, &Empty {}).caller(editor).decline("sure").await;
//! assert_eq!(called.output.unwrap_err().message, "Kept.");
//! assert_eq!(called.questions, ["Delete all notes?"]);
//!
//! let called = client.call(Wipe, &Empty {}).caller(Identity::new("reader")).await;
//! assert_eq!(called.audit.outcome, "forbidden");
//! # });
//! ```

mod call;
mod script;

use std::fmt;
use std::sync::Arc;

pub use call::{Called, Failure, TestCall};
use mcp_widget_protocol::{JsonObject, OUTPUT_META, ResourceContents, TEXT_FIELD, Tool, ToolResult, decode};
use serde::Serialize;

use crate::auth::access::ImpliedScopes;
use crate::dispatch::dispatcher::Dispatcher;
use crate::dispatch::runner::Call;
use crate::dispatch::stop::Stop;
pub use crate::request::audit::AuditEvent;
use crate::request::target::{Method, Target};
use crate::settings::Settings;
use crate::util::wire::convert;
use crate::{Identity, Messages};

/// A client that calls a server's handlers in process. [`Server::test_client`](crate::Server::test_client) creates it.
///
/// A long-running tool runs as a plain call. The [module's page](self) has an example.
#[derive(Clone)]
pub struct TestClient {
    dispatcher: Arc<Dispatcher>,
    implied_scopes: ImpliedScopes,
    has_login: bool,
}

impl TestClient {
    pub(crate) fn new(settings: &Settings, dispatcher: Arc<Dispatcher>) -> Self {
        Self { dispatcher, implied_scopes: settings.implied_scopes.clone(), has_login: settings.has_login() }
    }

    /// Calls a tool.
    ///
    /// # Panics
    ///
    /// If `input` does not encode as a JSON object.
    pub fn call<T: Tool<Output: Send>>(&self, _tool: T, input: &T::Input) -> TestCall<T::Output> {
        self.request(Method::CallTool.of(T::NAME), input, |dispatcher, call| {
            Box::pin(async move {
                let result = call_tool(&dispatcher, call).await?;
                let text = result.content.first().and_then(|block| block.as_text()).unwrap_or_default().to_owned();
                let output = decode(&whole_output(result).into());
                Ok((output.map_err(|error| Stop::Failure(format!("The output does not decode: {error}")))?, text))
            })
        })
    }

    /// Gets a prompt.
    ///
    /// # Panics
    ///
    /// If `arguments` does not encode as a JSON object.
    pub fn prompt(&self, name: &str, arguments: &impl Serialize) -> TestCall<Messages> {
        self.request(Method::GetPrompt.of(name), arguments, |dispatcher, call| {
            Box::pin(async move {
                let messages = dispatcher.get_prompt(call).await?;
                let texts: Vec<_> = messages.as_slice().iter().filter_map(|(_, block)| block.as_text()).collect();
                let text = texts.join("\n");
                Ok((messages, text))
            })
        })
    }

    /// Reads a resource that is not a widget.
    pub fn read(&self, uri: &str) -> TestCall<ResourceContents> {
        self.request(Method::ReadResource.of(uri), &JsonObject::new(), |dispatcher, call| {
            Box::pin(async move {
                let contents = dispatcher.read_resource(call).await?;
                let text = contents.text.clone().unwrap_or_default();
                Ok((contents, text))
            })
        })
    }

    fn request<O>(&self, target: Target, arguments: &impl Serialize, send: call::Sender<O>) -> TestCall<O> {
        let arguments: JsonObject = convert(arguments).expect("the arguments must encode as a JSON object");
        let caller = if self.has_login { Identity::guest() } else { Identity::default() };
        TestCall::new(self.dispatcher.clone(), self.implied_scopes.clone(), caller, target, arguments, send)
    }
}

async fn call_tool(dispatcher: &Arc<Dispatcher>, call: &mut Call) -> Result<ToolResult, Stop> {
    convert(dispatcher.call_tool(call).await?).map_err(|error| Stop::Failure(error.to_string()))
}

/// Extracts the whole output as a widget would, including any part that the model does not read.
fn whole_output(result: ToolResult) -> JsonObject {
    let output = result.meta.and_then(|mut meta| meta.remove(OUTPUT_META)).or(result.structured_content);
    let mut output: JsonObject = convert(output).unwrap_or_default();
    output.remove(TEXT_FIELD);
    output
}

impl fmt::Debug for TestClient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestClient").finish_non_exhaustive()
    }
}
