//! An axum app that gains MCP at `/assistant/mcp`.

use axum::Router;
use axum::routing::get;
use mcp_widget_server::{Context, Server};
use server_examples::{contacts, picker};
use widget_contracts::contacts::{ContactFilter, PickContact};

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let pick = async |input: ContactFilter, _: Context| Ok(contacts(&input.filter.unwrap_or_default()));
    let mcp = Server::new("shop", "1.0.0").widget_tool(PickContact, picker()?, pick).router()?;
    let app = Router::new().route("/", get(async || "The shop")).nest("/assistant", mcp);

    let announce = |address| println!("http://{address}/assistant/mcp");
    Ok(mcp_widget_server::serve(app, ([127, 0, 0, 1], 0).into(), announce).await?)
}
