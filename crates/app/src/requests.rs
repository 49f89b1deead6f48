//! The requests that a widget can send to its host.
//!
//! Hosts support more than they declare, so a missing capability blocks a request only where the specification says
//! that a widget must check it first.

use mcp_widget_protocol::method::*;
use mcp_widget_protocol::sampling::{Completion, Prompt};
use mcp_widget_protocol::{
    ContentBlock, Empty, Hints, LogLevel, ResourceContents, ResourcePage, Tool, ToolResult, Value,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::call::{Call, CalledTool, untyped_tool_params};
use crate::error::Error;
use crate::json::{self, Json};
use crate::modalities::{fit_message, fit_model_context};
use crate::reply::check;
use crate::session::Session;
use crate::transport::Refusal;

impl App {
    /// Calls a tool on the widget's server, without caching or queueing.
    ///
    /// A [query](Self::query) adds the cache, and an [action](Self::action) adds the write queue.
    #[doc(alias = "callServerTool")]
    pub fn call<T: Tool>(&self, _tool: T, input: &T::Input) -> Call<T::Output> {
        Call::typed::<T>(&self.0, input)
    }

    /// Calls a tool that has no contract, and returns its whole result, even if the result reports a failure.
    pub fn call_untyped(&self, name: &str, arguments: &impl Serialize) -> Call<ToolResult> {
        let call = Call::tool(&self.0, untyped_tool_params(name, json::encode_data(arguments)), loose);
        call.for_tool(CalledTool { title: crate::words::TOOL_CALL.get(), hints: Hints::UNKNOWN })
    }

    /// Adds a message from the user to the chat, to which the model replies.
    ///
    /// Pass any text that the user did not write through [`quoted`](crate::quoted).
    #[doc(alias = "sendMessage", alias = "sendFollowUpMessage")]
    pub fn send_message(&self, content: impl Into<ContentBlock>) -> Call<()> {
        self.send_blocks(vec![content.into()])
    }

    /// Sends a chat message that has several content blocks.
    ///
    /// If the host declares the content types that it accepts, text replaces any other type. If it declares none, the
    /// text blocks are joined, since such a host may read only the first.
    pub fn send_blocks(&self, content: Vec<ContentBlock>) -> Call<()> {
        self.ask::<SendMessage, _>(acknowledged, |params| params.content = content).fitted_by(fit_message)
    }

    /// Tells the model what the user sees, without asking for a reply.
    ///
    /// Each update replaces the previous one. Content that the host does not accept, such as an image, is replaced with
    /// text.
    #[doc(alias = "updateModelContext")]
    pub fn update_model_context(&self, context: impl Into<ModelContext>) -> Call<()> {
        self.ask::<UpdateModelContext, _>(acknowledged, |params| *params = context.into()).fitted_by(fit_model_context)
    }

    /// Asks the host to open a URL in the user's browser.
    #[doc(alias = "openLink")]
    pub fn open_link(&self, url: impl Into<String>) -> Call<()> {
        self.ask::<OpenLink, _>(acknowledged, |params| params.url = url.into())
    }

    /// Asks the host to save a file: [`ResourceContents`], or a [link](ContentBlock::link) that the host fetches.
    ///
    /// The file is named after the end of the URI.
    #[doc(alias = "downloadFile")]
    pub fn download_file(&self, file: impl Into<ContentBlock>) -> Call<()> {
        self.ask::<DownloadFile, _>(acknowledged, |params| params.contents = vec![file.into()])
    }

    /// Reads a resource of the widget's server.
    #[doc(alias = "readServerResource")]
    pub fn read_resource(&self, uri: impl Into<String>) -> Call<Vec<ResourceContents>> {
        let contents = |session: &Session, reply| Ok(accepted::<ReadResourceResult>(session, reply)?.contents);
        self.ask::<ReadResource, _>(contents, |params| params.uri = uri.into())
    }

    /// Lists one page of the server's resources. The cursor is the `next_cursor` of the previous page.
    #[doc(alias = "listServerResources")]
    pub fn list_resources(&self, cursor: Option<String>) -> Call<ResourcePage> {
        self.ask::<ListResources, _>(accepted, |params| params.cursor = cursor)
    }

    /// Asks the host's model for a completion, which MCP calls sampling.
    ///
    /// The call fails without being sent if the host does not declare sampling, or if the prompt has tools and the host
    /// does not declare those.
    #[doc(alias = "sampling", alias = "createSamplingMessage")]
    pub fn create_message(&self, prompt: &Prompt) -> Call<Completion> {
        Call::new(&self.0, CreateMessage::METHOD, json::encode(prompt), accepted)
            .unless_answered_by(refuse_undeclared_sampling)
    }

    /// Sends any request, such as one that a later version of the bridge adds.
    pub fn request<R: Request>(&self, _method: R, params: &R::Params) -> Call<R::Result> {
        let params = json::encode(params).and_then(json::into_object).map(Value::Object);
        Call::new(&self.0, R::METHOD, params, |_, reply| Ok(reply.decode()?))
    }

    /// Sends any notification to the host.
    pub fn notify<N: Notification>(&self, _method: N, params: &N::Params) -> Result<(), Error> {
        self.0.send_notification(N::METHOD, &json::into_object(json::encode(params)?)?.into());
        Ok(())
    }

    /// Writes to the host's log. The model does not see it.
    #[doc(alias = "sendLog")]
    pub fn log(&self, level: LogLevel, data: impl Into<Value>) {
        let mut params = LogParams::default();
        (params.level, params.data) = (level, data.into());
        self.0.notify::<Log>(&params);
    }

    /// Asks the host to remove the widget. If it agrees, the [teardown handlers](Self::on_teardown) run.
    #[doc(alias = "requestTeardown")]
    pub fn request_teardown(&self) {
        self.0.notify::<RequestTeardown>(&Empty {});
    }

    fn ask<R: Request<Params: Default>, T>(
        &self,
        finish: fn(&Session, Json) -> Result<T, Error>,
        fill: impl FnOnce(&mut R::Params),
    ) -> Call<T> {
        let mut params = R::Params::default();
        fill(&mut params);
        Call::new(&self.0, R::METHOD, json::encode(&params), finish)
    }
}

fn acknowledged(_: &Session, reply: Json) -> Result<(), Error> {
    check(&reply)
}

fn accepted<T: DeserializeOwned + Default>(session: &Session, reply: Json) -> Result<T, Error> {
    check(&reply)?;
    loose(session, reply)
}

fn loose<T: DeserializeOwned + Default>(_: &Session, reply: Json) -> Result<T, Error> {
    Ok(reply.loose())
}

fn refuse_undeclared_sampling(session: &Session, prompt: &Value) -> Option<Result<Json, Error>> {
    let has_tools = prompt.get("tools").or(prompt.get("toolChoice")).is_some();
    let message = match session.capability("sampling") {
        None => "it does not declare sampling",
        Some(sampling) if has_tools && sampling.get("tools").is_none() => "it does not declare sampling with tools",
        Some(_) => return None,
    };
    Some(Err(Refusal { code: Refusal::METHOD_NOT_FOUND, message: message.into() }.into()))
}
