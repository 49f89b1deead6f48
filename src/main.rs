//! An MCP server that serves every widget of this repository, with a preview page.

mod contacts;
mod database;

use std::net::{Ipv4Addr, SocketAddr};

use clap::Parser;
use mcp_widget_server::{Server, include_widget};
use widget_contracts::contacts::{PickContact, SearchContacts};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// The port on 127.0.0.1. With 0, the system chooses one
    #[arg(long, default_value_t = 3001, conflicts_with = "stdio")]
    port: u16,
    /// Speak MCP on stdin and stdout, and serve no preview
    #[arg(long)]
    stdio: bool,
    /// Where the data is kept, as sqlite://FILE. A missing file is created
    #[arg(long, value_name = "URL", default_value = "sqlite://mcp-widget-demo.sqlite")]
    database: String,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(tracing::Level::WARN).init();

    let database = database::open(&arguments.database).await?;
    contacts::seed(&database).await?;
    let server = Server::new("mcp-widget-demo", env!("CARGO_PKG_VERSION"))
        .with_state(database)
        .widget_tool(PickContact, include_widget!("contact-picker"), contacts::pick)
        .tool(SearchContacts, contacts::search);

    if arguments.stdio {
        return Ok(server.serve_stdio().await?);
    }
    let router = server.router()?.merge(mcp_widget_preview::router());
    let announce = |address| println!("Preview: http://{address}/\nMCP:     http://{address}/mcp");
    Ok(mcp_widget_server::serve(router, SocketAddr::from((Ipv4Addr::LOCALHOST, arguments.port)), announce).await?)
}
