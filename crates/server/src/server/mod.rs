//! The [`Server`] builder, and the adapter that adds widgets to a server written directly on rmcp.

#[cfg(feature = "documents")]
mod documents;
mod options;
#[cfg(feature = "rmcp")]
pub(crate) mod rmcp_apps;

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use mcp_widget_protocol::{Icon, Tool, Value, input_schema};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::catalog::{Completer, Extra, Registration, Registrations, ToolWork};
use crate::dispatch::dispatcher::Dispatcher;
use crate::handler::function::{erase, erase_tool};
use crate::settings::Settings;
use crate::testing::TestClient;
use crate::transport::http;
use crate::transport::service::Service;
use crate::transport::stdio;
use crate::{Contents, Context, Error, Handler, Messages, Prompt, Resource, ToolError, Typed, Widget};

/// The builder of an MCP server. Add tools to it, and then serve it over HTTP or stdio.
///
/// Mistakes in what was added are reported when the server starts. The [crate's page](crate) has an example.
#[doc(alias = "McpServer")]
#[must_use = "a server does nothing until it is served"]
pub struct Server<S = ()> {
    settings: Settings,
    offer: Registrations,
    #[cfg(feature = "documents")]
    documents: crate::document::Setup,
    state: S,
}

impl Server {
    /// Creates a server with no tools, which reports this name and version to clients.
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        Self {
            settings: Settings::new(name.into(), version.into()),
            offer: Registrations::default(),
            #[cfg(feature = "documents")]
            documents: Default::default(),
            state: (),
        }
    }
}

impl<S: Clone + Send + Sync + 'static> Server<S> {
    /// Sets the [state](crate::Context::state) of the handlers that are added after this. It is cloned for each call.
    pub fn with_state<N>(self, state: N) -> Server<N> {
        Server {
            settings: self.settings,
            offer: self.offer,
            #[cfg(feature = "documents")]
            documents: self.documents,
            state,
        }
    }

    /// Adds a tool that has no widget.
    pub fn tool<T>(self, _tool: T, handler: impl Handler<T, S>) -> Self
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
    {
        self.add(None, handler)
    }

    /// Adds a tool whose result `widget` shows. Several tools may share a widget.
    #[doc(alias("registerAppTool", "registerAppResource"))]
    pub fn widget_tool<T>(self, _tool: T, widget: Widget, handler: impl Handler<T, S>) -> Self
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
    {
        self.add(Some(widget), handler)
    }

    /// Lets widgets run the job `J` on this server as native code, through an app-only tool with the job's name.
    ///
    /// Each run has its own child process, which does not run `main`. A crash, a cancellation or the handler's timeout
    /// ends only that process.
    ///
    /// The job's `PLACES` must have `Place::Server`, or else this does not compile.
    #[cfg(feature = "jobs")]
    pub fn job<J: mcp_widget_job::Job>(self, _job: J) -> Self {
        const { assert!(crate::job::may_run_here(J::PLACES), "add `Place::Server` to the `PLACES` of this job") };
        self.add::<mcp_widget_job::internal::JobTool<J>>(None, crate::job::handle::<J, S>)
    }

    fn add<T>(mut self, widget: Option<Widget>, handler: impl Handler<T, S>) -> Self
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
    {
        let handler = ToolWork::Handler(erase_tool(handler, self.state.clone()));
        self.offer.tools.push(Registration::of::<T>(widget, handler));
        self
    }

    /// Adds an icon to a tool, given as an `https:` or `data:` URL.
    pub fn tool_icon<T: Tool>(mut self, _tool: T, icon: impl Into<Icon>) -> Self {
        self.offer.extras.push((T::NAME, Extra::Icon(icon.into())));
        self
    }

    /// Adds an entry to a tool's `_meta` in `tools/list`, such as ChatGPT's `openai/toolInvocation/invoking`.
    pub fn tool_meta<T: Tool>(mut self, _tool: T, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.offer.extras.push((T::NAME, Extra::Meta(key.into(), value.into())));
        self
    }

    /// Adds a prompt. The fields of the handler's input are its arguments, and their doc comments describe them.
    ///
    /// ```
    /// use mcp_widget_server::{Context, Prompt, Server, ToolError};
    ///
    /// #[derive(serde::Deserialize, schemars::JsonSchema)]
    /// struct Topic {
    ///     /// What to explain.
    ///     topic: String,
    /// }
    ///
    /// async fn explain(Topic { topic }: Topic, _: Context) -> Result<String, ToolError> {
    ///     Ok(format!("Explain {topic} in three sentences."))
    /// }
    ///
    /// let server = Server::new("tutor", "1.0.0").prompt(Prompt::new("explain", "Explain a topic."), explain);
    /// ```
    pub fn prompt<I, Work, R>(
        mut self,
        prompt: Prompt,
        handler: impl Fn(I, Context<S>) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned + JsonSchema,
        Work: Future<Output = Result<R, ToolError>> + Send + 'static,
        R: Into<Messages>,
    {
        self.offer.prompts.push((prompt, input_schema::<I>(), erase(handler, self.state.clone())));
        self
    }

    /// Adds a resource, or a template of many. The variables of its URI are the fields of the handler's input, which is
    /// [`Empty`](crate::Empty) if there are none.
    ///
    /// ```
    /// use mcp_widget_server::{Context, Resource, Server, ToolError};
    ///
    /// #[derive(serde::Deserialize, schemars::JsonSchema)]
    /// struct NoteId {
    ///     id: u32,
    /// }
    ///
    /// async fn note(NoteId { id }: NoteId, _: Context) -> Result<String, ToolError> {
    ///     if id == 1 { Ok("# Milk".into()) } else { Err(ToolError::not_found(format!("There is no note {id}."))) }
    /// }
    ///
    /// let notes = Resource::new("notes://note/{id}", "note").mime_type("text/markdown");
    /// let server = Server::new("notes", "1.0.0").resource(notes, note);
    /// ```
    pub fn resource<I, Work, R>(
        mut self,
        resource: Resource,
        handler: impl Fn(I, Context<S>) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned + JsonSchema,
        Work: Future<Output = Result<R, ToolError>> + Send + 'static,
        R: Into<Contents>,
    {
        self.offer.resources.push((resource, input_schema::<I>(), erase(handler, self.state.clone())));
        self
    }

    /// Adds a handler that suggests values for an argument as the user types.
    ///
    /// `owner` is a prompt's name or a resource's URI template, and its access rules also apply to the suggestions. The
    /// client gets the first 100 suggestions and the total count. An enum or a boolean is completed without a handler.
    ///
    /// ```
    /// use mcp_widget_server::{Context, Server, ToolError, Typed};
    ///
    /// async fn topics(typed: Typed, _: Context) -> Result<Vec<String>, ToolError> {
    ///     let known = ["algebra", "anatomy", "botany"].map(String::from);
    ///     Ok(known.into_iter().filter(|topic| topic.starts_with(&typed.text)).collect())
    /// }
    ///
    /// // The server also needs a prompt named `explain`, with the argument `topic`.
    /// let server = Server::new("tutor", "1.0.0").completion("explain", "topic", topics);
    /// ```
    #[doc(alias = "autocomplete")]
    pub fn completion<Work>(
        mut self,
        owner: impl Into<String>,
        argument: impl Into<String>,
        handler: impl Fn(Typed, Context<S>) -> Work + Send + Sync + 'static,
    ) -> Self
    where
        Work: Future<Output = Result<Vec<String>, ToolError>> + Send + 'static,
    {
        let handler = erase(handler, self.state.clone());
        self.offer.completers.push(Completer { owner: owner.into(), argument: argument.into(), handler });
        self
    }

    /// Returns a client for tests, which calls the server in this process. See [`testing`](crate::testing).
    ///
    /// Documents are kept in memory, unless the server was given a store for them.
    #[cfg_attr(not(feature = "documents"), expect(unused_mut))]
    pub fn test_client(mut self) -> Result<TestClient, Error> {
        #[cfg(feature = "documents")]
        self.documents.default_to_memory();
        let (settings, dispatcher) = self.open()?;
        Ok(TestClient::new(&settings, dispatcher))
    }

    /// Returns an axum router that serves MCP at `/mcp` and at the OAuth resource's path, and a `/health` check.
    ///
    /// If you nest it in an app of your own, serve that app with [`serve`](crate::serve) or with
    /// `ConnectInfo<SocketAddr>`, so that callers can be told apart.
    pub fn router(self) -> Result<Router, Error> {
        let (settings, dispatcher) = self.open()?;
        http::router(&settings, dispatcher)
    }

    /// Serves the [router](Self::router) until Ctrl-C or SIGTERM.
    pub async fn serve_http(self, address: impl Into<SocketAddr>) -> Result<(), Error> {
        http::serve(self.router()?, address.into(), |address| tracing::info!("MCP is at http://{address}/mcp")).await
    }

    /// Serves MCP on stdin and stdout until stdin closes.
    ///
    /// Anything else that the process prints to stdout goes to stderr from then on. A call that is still running 5
    /// seconds after stdin closes is cancelled, and gets an error.
    pub async fn serve_stdio(self) -> Result<(), Error> {
        let (settings, dispatcher) = self.open()?;
        stdio::serve(&settings, Service::new(&settings, dispatcher)?).await
    }

    fn open(self) -> Result<(Settings, Arc<Dispatcher>), Error> {
        let offer = self.offer;
        #[cfg(feature = "documents")]
        let offer = self.documents.add_to(offer, &self.settings)?;
        let dispatcher = Dispatcher::new(&self.settings, offer)?;
        Ok((self.settings, dispatcher))
    }
}

impl<S> fmt::Debug for Server<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tools: Vec<_> = self.offer.tools.iter().map(|tool| &tool.definition.name).collect();
        f.debug_struct("Server").field("settings", &self.settings).field("tools", &tools).finish_non_exhaustive()
    }
}
