//! The catalog as an rmcp server.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use mcp_widget_protocol::{EXTENSION_ID, MIME_TYPE, ToolResult};
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler, ServiceExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::catalog::{Catalog, Entry};
use crate::server::Settings;
use crate::{Error, ToolError, metadata};

#[derive(Clone)]
pub(crate) struct Service(Arc<Shared>);

struct Shared {
    catalog: Catalog,
    info: ServerConfig,
    tools: Vec<Tool>,
    resources: Vec<Resource>,
    payload_budget: usize,
}

impl Service {
    pub fn new(settings: &Settings, catalog: Catalog) -> Result<Self, Error> {
        let unfit = |error| Error::Setup(format!("a tool or widget cannot be described in MCP: {error}"));
        let capabilities =
            json!({ "tools": {}, "resources": {}, "extensions": { EXTENSION_ID: { "mimeTypes": [MIME_TYPE] } } });
        let mut info = ServerConfig::new(convert(capabilities).map_err(unfit)?);
        info.server_info = Implementation::new(&settings.name, &settings.version);
        info.instructions = settings.instructions.clone();
        let tools = convert(catalog.tools.iter().map(|entry| &entry.definition).collect::<Vec<_>>()).map_err(unfit)?;
        let resources = convert(catalog.pages.iter().map(metadata::list_entry).collect::<Vec<_>>()).map_err(unfit)?;
        Ok(Self(Arc::new(Shared { catalog, info, tools, resources, payload_budget: settings.payload_budget })))
    }

    pub async fn serve_stdio(self) -> Result<(), Error> {
        let running = self.serve(rmcp::transport::stdio()).await.map_err(|error| Error::Transport(error.into()))?;
        running.waiting().await.map(drop).map_err(|error| Error::Transport(error.into()))
    }

    async fn run(&self, entry: &Entry, arguments: JsonObject, request: RequestContext<RoleServer>) -> ToolResult {
        let name = &entry.definition.name;
        let work = async {
            let reply = (entry.handler)(arguments.into(), request)?.await?;
            reply.into_result(name, entry.has_widget, self.0.payload_budget)
        };
        // Left to rmcp, a panic is never answered.
        let outcome = AssertUnwindSafe(work).catch_unwind().await;
        outcome.unwrap_or_else(|_| Err(ToolError::internal("its handler panicked"))).unwrap_or_else(|error| {
            let mut result = ToolResult::default();
            (result.content, result.is_error) = (vec![error.into_message(name).into()], Some(true));
            result
        })
    }
}

impl ServerHandler for Service {
    fn get_info(&self) -> ServerConfig {
        self.0.info.clone()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.0.tools.clone()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(entry) = self.0.catalog.tool(&call.name) else {
            return Err(ErrorData::invalid_params(format!("Unknown tool: {}", call.name), None));
        };
        let ToolResult { content, structured_content, is_error, meta, .. } =
            self.run(entry, call.arguments.unwrap_or_default(), request).await;
        let mut result = CallToolResult::success(
            convert(content).map_err(|error| ErrorData::internal_error(error.to_string(), None))?,
        );
        (result.structured_content, result.is_error, result.meta) =
            (structured_content, is_error, meta.map(Into::into));
        Ok(result.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(self.0.resources.clone()))
    }

    async fn read_resource(
        &self,
        read: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let Some(page) = self.0.catalog.page(&read.uri) else {
            return Err(ErrorData::resource_not_found("Resource not found", Some(json!({ "uri": read.uri }))));
        };
        // The URI is echoed as it was asked for, since hosts match the two.
        let contents = ResourceContents::text(page.html.as_ref(), read.uri)
            .with_mime_type(MIME_TYPE)
            .with_meta(metadata::of_widget(page).into());
        Ok(ReadResourceResult::new(vec![contents]).into())
    }
}

/// From our wire types to rmcp's, which have the same JSON.
fn convert<T: DeserializeOwned>(value: impl Serialize) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::to_value(value)?)
}
