//! A server on rmcp's `#[tool_router]` that gains a widget.

use mcp_widget_server::RmcpApps;
use rmcp::handler::server::router::tool::ToolRouter;
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use server_examples::{contacts, picker};
use widget_contracts::contacts::{ContactFilter, ContactPage, ContactSearch};

struct Shop {
    router: ToolRouter<Self>,
    apps: RmcpApps,
}

#[tool_router]
impl Shop {
    #[tool(description = "Let the user pick a contact.")]
    fn pick_contact(&self, Parameters(input): Parameters<ContactFilter>) -> Json<ContactPage> {
        Json(contacts(&input.filter.unwrap_or_default()))
    }

    #[tool(description = "Find contacts.")]
    fn search_contacts(&self, Parameters(input): Parameters<ContactSearch>) -> Json<ContactPage> {
        Json(contacts(&input.filter))
    }
}

#[tool_handler(router = self.router)]
impl ServerHandler for Shop {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(self.apps.capabilities(ServerCapabilities::builder().enable_tools().build()))
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(self.apps.list())
    }

    async fn read_resource(
        &self,
        read: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        self.apps.read(&read.uri).map(Into::into)
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut router = Shop::tool_router();
    let mut apps = RmcpApps::default();
    apps.show(&mut router, "pick_contact", picker()?)?;
    apps.app_only(&mut router, "search_contacts")?;
    Shop { router, apps }.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}
