//! Serves the Parquet viewer, and the Parquet files of one folder.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use clap::Parser;
use mcp_widget_server::protocol::{FileRange, RangeRequest};
use mcp_widget_server::{Context, Reply, Server, ToolError, Widget, read_range, serve};
use parquet_viewer_contract::{FileName, ReadParquet, ViewParquet};

/// How many names an error offers to the model.
const MAX_SUGGESTIONS: usize = 20;

#[derive(Parser)]
struct Arguments {
    /// The viewer's HTML, as `cargo mcp-widget build` wrote it
    page: PathBuf,
    /// The folder whose Parquet files anyone who reaches the server may read
    folder: PathBuf,
    #[arg(long, default_value_t = 3001)]
    port: u16,
    /// Speak MCP on stdio, in place of HTTP
    #[arg(long)]
    stdio: bool,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let Arguments { page, folder, port, stdio } = Arguments::parse();
    fs::read_dir(&folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let server = Server::new("parquet-viewer", env!("CARGO_PKG_VERSION"))
        .with_state(folder)
        .widget_tool(ViewParquet, load_widget(&page)?, view)
        .tool(ReadParquet, read);
    if stdio {
        return Ok(server.serve_stdio().await?);
    }
    let router = server.router()?.merge(mcp_widget_preview::router().await?);
    let announce = |address| println!("Preview: http://{address}/\nMCP:     http://{address}/mcp");
    Ok(serve(router, SocketAddr::from((Ipv4Addr::LOCALHOST, port)), announce).await?)
}

fn load_widget(page: &Path) -> anyhow::Result<Widget> {
    let html = fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()))?;
    // A page that is not split has no parts. The server refuses to start if one that is split lacks them.
    let parts = fs::read_to_string(page.with_extension("parts.json")).unwrap_or_default();
    Ok(Widget::from_html(html).with_parts(parts))
}

async fn view(file: FileName, context: Context<PathBuf>) -> Result<Reply<FileName>, ToolError> {
    let size = tokio::fs::metadata(locate(context.state(), &file).await?).await?.len();
    let text = format!("The viewer shows the file, which has {size} bytes.");
    Ok(Reply::new(file).text(text))
}

async fn read(request: RangeRequest<FileName>, context: Context<PathBuf>) -> Result<FileRange, ToolError> {
    read_range(locate(context.state(), &request.target).await?, &request).await
}

/// Compares the name with those in the folder, and never joins it to a path, so that it cannot lead outside.
async fn locate(folder: &Path, FileName { name }: &FileName) -> Result<PathBuf, ToolError> {
    let mut others = Vec::new();
    let mut entries = tokio::fs::read_dir(folder).await?;
    while let Some(entry) = entries.next_entry().await? {
        let path = entry.path();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("parquet")) {
            continue;
        }
        if entry.file_name() == **name {
            return Ok(path);
        }
        others.push(entry.file_name());
    }
    others.sort();
    others.truncate(MAX_SUGGESTIONS);
    Err(ToolError::new(format!("There is no such file. The folder has {others:?}.")))
}
