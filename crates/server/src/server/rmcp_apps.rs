//! Widgets for a server that is written on rmcp itself.

use std::fmt;

use mcp_widget_protocol::{EXTENSION_ID, JsonObject, MIME_TYPE, Visibility};
use rmcp::ErrorData;
use rmcp::handler::server::router::tool::ToolRouter;
use rmcp::model::{ListResourcesResult, ReadResourceResult, ServerCapabilities};
use serde_json::json;

use crate::catalog::metadata;
use crate::catalog::widgets::WidgetResources;
use crate::{Error, Widget};

/// Adds widgets and their metadata to an rmcp `#[tool_router]` server.
///
/// That server keeps its own handlers and transport, and gets none of the limits or checks of
/// [`Server`](crate::Server).
#[derive(Default)]
pub struct RmcpApps(WidgetResources);

impl RmcpApps {
    /// Lets `widget` show the results of the router's `tool`.
    pub fn show<S>(&mut self, router: &mut ToolRouter<S>, tool: &str, widget: Widget) -> Result<(), Error> {
        let page = self.0.add(tool, widget)?;
        describe(router, tool, metadata::of_tool(Visibility::ModelAndApp, &[], Some(page)))
    }

    /// Asks hosts to hide the router's `tool` from the model. This is not access control.
    pub fn app_only<S>(&self, router: &mut ToolRouter<S>, tool: &str) -> Result<(), Error> {
        describe(router, tool, metadata::of_tool(Visibility::AppOnly, &[], None))
    }

    /// Adds resources and the Apps extension to the capabilities for `get_info`.
    pub fn capabilities(&self, mut capabilities: ServerCapabilities) -> ServerCapabilities {
        let apps = JsonObject::from_iter([("mimeTypes".into(), json!([MIME_TYPE]))]);
        capabilities.resources.get_or_insert_default();
        capabilities.extensions.get_or_insert_default().insert(EXTENSION_ID.into(), apps);
        capabilities
    }

    /// Returns the widgets as resources, for your `list_resources`.
    pub fn list(&self) -> ListResourcesResult {
        self.0.list()
    }

    /// Returns the widget at `uri`, for your `read_resource`. Any other URI gets a "resource not found" error.
    pub fn read(&self, uri: &str) -> Result<ReadResourceResult, ErrorData> {
        self.0.read(uri)
    }
}

fn describe<S>(router: &mut ToolRouter<S>, tool: &str, meta: JsonObject) -> Result<(), Error> {
    let missing = || Error::Setup(format!("the router has no tool `{tool}`. Give the name that its `#[tool]` has."));
    router.map.get_mut(tool).ok_or_else(missing)?.attr.meta.get_or_insert_default().extend(meta.into());
    Ok(())
}

impl fmt::Debug for RmcpApps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RmcpApps").finish_non_exhaustive()
    }
}
