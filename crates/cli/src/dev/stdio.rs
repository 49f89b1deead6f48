//! Joins a page to the stdin and stdout of a server that is started for it.

use std::process::Stdio;
use std::sync::Arc;

use anyhow::Context;
use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::routing::get;
use serde::de::IgnoredAny;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

use super::status::Shared;

pub fn routes(shared: Arc<Shared>) -> Router {
    let connect = async move |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async move |socket| {
            if let Err(error) = relay(&shared, socket).await {
                eprintln!("error: {error:#}");
            }
        })
    };
    Router::new().route("/stdio", get(connect))
}

async fn relay(shared: &Shared, mut socket: WebSocket) -> anyhow::Result<()> {
    let (program, arguments) = shared.command();
    let started =
        Command::new(&program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn();
    let mut child = started.with_context(|| format!("cannot start {}", program.display()))?;
    let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).context("the server has no stdio")?;
    let mut lines = BufReader::new(stdout).lines();

    // Writing has a task of its own, or a server that is itself blocked in a write would block it for ever.
    let (outgoing, mut queue) = tokio::sync::mpsc::unbounded_channel::<String>();
    tokio::spawn(async move {
        while let Some(line) = queue.recv().await
            && stdin.write_all(line.as_bytes()).await.is_ok()
        {}
    });
    loop {
        tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => outgoing.send(format!("{}\n", text.as_str())).context("the server has stopped reading")?,
                Some(Ok(_)) => {}
                _ => return Ok(()),
            },
            line = lines.next_line() => match line?.context("the server has stopped. Reload the page to start it again")? {
                line if serde_json::from_str::<IgnoredAny>(&line).is_ok() => socket.send(line.into()).await?,
                line => eprintln!("warning: on stdout, which is for MCP alone, the server printed: {line}"),
            },
        }
    }
}
