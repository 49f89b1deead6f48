mod builds;
mod file_events;
mod proxy;
mod reporter;
mod server;
mod status;
mod stdio;
mod watch;

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use builds::{Builds, Subject};
use mcp_widget_preview::internal::{Features, router};
use reqwest::Url;
use reqwest::header::{HeaderName, HeaderValue};
use status::Shared;
use tokio::net::TcpListener;

use crate::process_tree::stop_requested;
use crate::server_binary::ServerBinary;
use crate::target::{find_program, parse_header};

/// Preview a server's widgets, and rebuild them when you save
///
/// Without --url or a command, it builds the server of this workspace and runs it with --stdio.
#[derive(clap::Args)]
pub struct Dev {
    /// The preview's port on 127.0.0.1. With 0, the system chooses one
    #[arg(long, default_value_t = 3000)]
    port: u16,
    /// Watch only this widget. By default all of the workspace are watched
    #[arg(short, long)]
    package: Vec<String>,
    /// The server's binary, if the workspace has several
    #[arg(long, value_name = "NAME", conflicts_with_all = ["url", "command"])]
    bin: Option<String>,
    /// Use the MCP server at this URL
    #[arg(long, conflicts_with = "command")]
    url: Option<Url>,
    /// Send this header to the URL, such as "Authorization: Bearer …"
    #[arg(long, value_name = "NAME: VALUE", value_parser = parse_header, requires = "url")]
    header: Vec<(HeaderName, HeaderValue)>,
    /// Use the MCP server that this command starts on stdio
    #[arg(last = true)]
    command: Vec<String>,
}

impl Dev {
    pub async fn run(self) -> anyhow::Result<()> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).await;
        let listener =
            listener.with_context(|| format!("cannot listen on port {}. Choose another with --port", self.port))?;
        let shared = Arc::new(Shared::default());
        let builds_server = self.url.is_none() && self.command.is_empty();
        if let Some((program, arguments)) = self.command.split_first() {
            shared.set_command(find_program(program)?, arguments.into());
        }

        let is_in_workspace =
            std::env::current_dir()?.ancestors().any(|folder| Path::is_file(&folder.join("Cargo.toml")));
        ensure!(
            is_in_workspace || !builds_server,
            "there is no Cargo project here. Make one with `cargo mcp-widget new`, or give --url or a command after --"
        );
        if is_in_workspace {
            let mut all = vec![Builds::new(shared.clone(), |workspace| {
                self.package.iter().try_for_each(|name| workspace.member(name).map(drop))?;
                Ok(Subject::Widgets { chosen: self.package, is_alone: !builds_server })
            })?];
            if builds_server {
                let if_none = "Give --url, or a command after --";
                let server =
                    |workspace: &_| ServerBinary::find(workspace, self.bin.as_deref(), if_none).map(Subject::Server);
                all.push(Builds::new(shared.clone(), server)?);
            }
            for builds in all {
                std::thread::spawn(move || builds.watch());
            }
        } else {
            shared.status.send_modify(|status| status.server += 1);
        }

        let features = Features { is_dev: true, is_stdio: self.url.is_none() };
        let servers = stdio::Servers::default();
        let to_server = match self.url {
            Some(url) => proxy::routes(url, self.header)?,
            None => servers.routes(shared.clone()),
        };
        let app = router(status::routes(shared).merge(to_server), features).await?;
        println!("Preview: http://{}/", listener.local_addr()?);
        let outcome = tokio::select! {
            outcome = axum::serve(listener, app) => outcome,
            outcome = stop_requested() => outcome,
        };
        servers.end_all().await;
        Ok(outcome?)
    }
}
