use std::fmt;
use std::net::SocketAddr;

use axum::Router;
use mcp_widget_protocol::{Tool, ToolDefinition};
use schemars::JsonSchema;

use crate::catalog::{Catalog, Registration};
use crate::handler::erase;
use crate::reply::PAYLOAD_BUDGET;
use crate::service::Service;
use crate::{Error, Handler, Widget, http};

/// An MCP server. Add its tools, then serve it. Mistakes in what was added are reported when it starts.
#[must_use = "a server does nothing until it is served"]
pub struct Server<S = ()> {
    settings: Settings,
    tools: Vec<Registration>,
    state: S,
}

#[derive(Debug)]
pub(crate) struct Settings {
    pub name: String,
    pub version: String,
    pub instructions: Option<String>,
    pub payload_budget: usize,
    pub body_limit: usize,
    pub hosts: Vec<String>,
    pub origins: Vec<String>,
}

impl Server {
    /// A server with no tools, which gives clients this name and version.
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        let settings = Settings {
            name: name.into(),
            version: version.into(),
            instructions: None,
            payload_budget: PAYLOAD_BUDGET,
            body_limit: http::BODY_LIMIT,
            hosts: http::LOOPBACK_HOSTS.map(Into::into).into(),
            origins: Vec::new(),
        };
        Self { settings, tools: Vec::new(), state: () }
    }
}

impl<S: Clone + Send + Sync + 'static> Server<S> {
    /// Sets the [state](crate::Context::state) of the tools that are added after this. It is cloned for each call.
    pub fn with_state<N>(self, state: N) -> Server<N> {
        Server { settings: self.settings, tools: self.tools, state }
    }

    /// Adds a tool that has no widget.
    pub fn tool<T>(self, _tool: T, handler: impl Handler<T, S>) -> Self
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
    {
        self.add(None, handler)
    }

    /// Adds a tool whose result `widget` shows. Several tools may share a widget.
    pub fn widget_tool<T>(self, _tool: T, widget: Widget, handler: impl Handler<T, S>) -> Self
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
    {
        self.add(Some(widget), handler)
    }

    fn add<T>(mut self, widget: Option<Widget>, handler: impl Handler<T, S>) -> Self
    where
        T: Tool<Input: JsonSchema, Output: JsonSchema>,
    {
        let handler = erase(handler, self.state.clone());
        self.tools.push(Registration {
            definition: ToolDefinition::of::<T>(),
            visibility: T::VISIBILITY,
            widget,
            handler,
        });
        self
    }

    /// Tells the model how to use the server as a whole.
    pub fn instructions(mut self, instructions: impl Into<String>) -> Self {
        self.settings.instructions = Some(instructions.into());
        self
    }

    /// The most characters that a result may have. The default is 130,000, which every known host passes on.
    pub fn payload_budget(mut self, characters: usize) -> Self {
        self.settings.payload_budget = characters;
        self
    }

    /// The largest HTTP request body. The default is 1 MiB.
    pub fn body_limit(mut self, bytes: usize) -> Self {
        self.settings.body_limit = bytes;
        self
    }

    /// Also answers requests for this host name, such as that of a tunnel. By default only loopback names are
    /// answered, which stops DNS rebinding.
    pub fn allow_host(mut self, host: impl Into<String>) -> Self {
        self.settings.hosts.push(host.into());
        self
    }

    /// Also answers requests that carry this `Origin`, such as `https://example.com:443`. By default only pages on
    /// loopback are answered.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.settings.origins.push(origin.into());
        self
    }

    /// An axum router with MCP at `/mcp`.
    pub fn router(self) -> Result<Router, Error> {
        Ok(http::router(&self.settings, Service::new(&self.settings, Catalog::new(self.tools)?)?))
    }

    /// Serves MCP at `/mcp` until Ctrl-C.
    pub async fn serve_http(self, address: impl Into<SocketAddr>) -> Result<(), Error> {
        http::serve(self.router()?, address.into(), |address| tracing::info!("MCP is at http://{address}/mcp")).await
    }

    /// Serves MCP on stdin and stdout until stdin ends. Nothing else may write to stdout.
    pub async fn serve_stdio(self) -> Result<(), Error> {
        Service::new(&self.settings, Catalog::new(self.tools)?)?.serve_stdio().await
    }
}

impl<S> fmt::Debug for Server<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tools: Vec<_> = self.tools.iter().map(|tool| &tool.definition.name).collect();
        f.debug_struct("Server").field("settings", &self.settings).field("tools", &tools).finish_non_exhaustive()
    }
}
