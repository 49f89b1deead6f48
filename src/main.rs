//! An MCP server that serves every widget of this repository, with a preview page.

mod contacts;
mod database;
mod explorer;
mod flows;
mod gallery;
mod images;
mod review;
mod search;
mod tickets;
mod trips;
mod widgets;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use clap::Parser;
use flow_contract::{DrawFlow, EditFlow, Flow, ReadFlow, ShowFlow, SnapshotFlow};
use image_jobs::DrawSample;
use mcp_widget_server::{Documents, Prompt, RateLimit, Resource, Server};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;
use widget_contracts::contacts::{PickContact, SearchContacts};
use widget_contracts::explorer::{ExploreData, FetchRows};
use widget_contracts::gallery::ShowGallery;
use widget_contracts::images::EditImage;
use widget_contracts::review::ReviewDiff;
use widget_contracts::tickets::{
    AttachFile, ChangeTickets, ExportTickets, GetTicket, ListTickets, ReadAttachment, ReadExport, ShowTickets,
};
use widget_contracts::trips::{BookTrip, CancelTrip, CheckBooking, FindBooking, PlanTrip};

use crate::widgets::widget;

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// The port on 127.0.0.1. With 0, the system chooses one
    #[arg(long, default_value_t = 3001, conflicts_with = "stdio")]
    port: u16,
    /// Speak MCP on stdin and stdout, and serve no preview
    #[arg(long)]
    stdio: bool,
    /// Where the data is kept: postgres://…, or sqlite://FILE, which is created if it is missing
    #[arg(long, value_name = "URL", default_value = "sqlite://mcp-widget-demo.sqlite")]
    database: String,
    /// The SQLite file that explore_data reads, in place of a generated sample
    #[arg(long, value_name = "FILE")]
    explore: Option<PathBuf>,
    /// Also answer requests for this host name, such as that of a tunnel
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// How many proxies stand before the server
    #[arg(long, value_name = "N", default_value_t = 0)]
    trusted_proxies: usize,
    /// How many requests each caller may make in a minute
    #[arg(long, value_name = "N")]
    rate_limit: Option<u32>,
    /// Log each tool call on stderr
    #[arg(long)]
    audit: bool,
    /// Run one query for the server that started this process
    #[arg(long = explorer::WORKER_FLAG, hide = true)]
    run_query: bool,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    if arguments.run_query { explorer::work() } else { serve(arguments) }
}

#[tokio::main]
async fn serve(arguments: Arguments) -> anyhow::Result<()> {
    let audit = arguments.audit.then_some(("mcp_widget::audit", LevelFilter::INFO));
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    tracing_subscriber::registry()
        .with(log)
        .with(Targets::new().with_default(LevelFilter::WARN).with_targets(audit))
        .init();

    let explorer = explorer::Explorer::open(arguments.explore)?;
    let database = database::open(&arguments.database).await?;
    contacts::seed(&database).await?;
    tickets::seed(&database).await?;
    let server = Server::new("mcp-widget-demo", env!("CARGO_PKG_VERSION"))
        .body_limit(review::BODY_LIMIT)
        .signing_key(database::signing_key(&database).await?)
        .trusted_proxies(arguments.trusted_proxies)
        .task_store(database.store.clone())
        .document_store(database.store.clone())
        .documents(Documents::<Flow>::new())
        .with_state(database)
        .widget_tool(PickContact, widget!("contact-picker"), contacts::pick)
        .tool(SearchContacts, contacts::search)
        .widget_tool(PlanTrip, widget!("trip-planner"), trips::plan)
        .tool(BookTrip, trips::book)
        .tool(CancelTrip, trips::cancel)
        .tool(CheckBooking, trips::check)
        .tool(FindBooking, trips::look_up)
        .widget_tool(ShowTickets, widget!("ticket-board"), tickets::show)
        .tool(ListTickets, tickets::list)
        .tool(GetTicket, tickets::get)
        .tool(ChangeTickets, tickets::change)
        .tool(AttachFile, tickets::attach)
        .tool(ReadAttachment, tickets::read)
        .tool(ExportTickets, tickets::export)
        .tool(ReadExport, tickets::download_export)
        .resource(Resource::new(tickets::TICKET_URI, "ticket").title("A ticket"), tickets::read_ticket)
        .resource(Resource::new(tickets::EXPORT_URI, "export").mime_type("text/csv"), tickets::read_export)
        .prompt(Prompt::new("hand_over_ticket", "Write a note that hands a ticket over."), tickets::hand_over)
        .completion("hand_over_ticket", "to", tickets::suggest_people)
        .with_state(explorer)
        .widget_tool(ExploreData, widget!("data-explorer"), explorer::explore)
        .tool(FetchRows, explorer::fetch)
        .with_state(())
        .widget_tool(ReviewDiff, widget!("diff-review"), review::review)
        .widget_tool(DrawFlow, widget!("flow-board"), flows::draw)
        .widget_tool(ShowFlow, widget!("flow-board"), flows::show)
        .tool(EditFlow, flows::edit)
        .tool(ReadFlow, flows::read)
        .tool(SnapshotFlow, flows::snapshot)
        .widget_tool(EditImage, widget!("image-lab"), images::edit)
        .job(DrawSample)
        .widget_tool(ShowGallery, widget!("gallery"), gallery::show);
    let server = arguments.allow_host.into_iter().fold(server, Server::allow_host);
    let server = arguments.rate_limit.map(RateLimit::per_minute).into_iter().fold(server, Server::rate_limit);

    if arguments.stdio {
        return Ok(server.serve_stdio().await?);
    }
    let router = server.router()?.merge(mcp_widget_preview::router().await?);
    let announce = |address| println!("Preview: http://{address}/\nMCP:     http://{address}/mcp");
    Ok(mcp_widget_server::serve(router, SocketAddr::from((Ipv4Addr::LOCALHOST, arguments.port)), announce).await?)
}
