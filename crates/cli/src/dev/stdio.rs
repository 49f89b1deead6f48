//! Joins the preview's tabs to the stdin and stdout of one server, which runs for as long as any of them is open.
//!
//! Each tab gets every line that the server writes, and keeps those that answer its own requests.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use anyhow::Context;
use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::routing::get;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::sync::{mpsc, watch};

use super::status::{Shared, lock};
use crate::process_tree::ProcessTree;

#[derive(Clone, Default)]
pub struct Servers {
    /// Each server that is running holds a receiver until it has ended.
    is_stopping: watch::Sender<bool>,
    latest: Arc<Mutex<Weak<Running>>>,
}

/// Each tab holds it. When the last lets go, the server's stdin is closed.
struct Running {
    command: (PathBuf, Vec<String>),
    to_server: mpsc::UnboundedSender<String>,
    audience: Arc<Mutex<Audience>>,
}

#[derive(Default)]
struct Audience {
    tabs: Vec<mpsc::UnboundedSender<String>>,
    /// The answer to `initialize`, which a later tab takes for its own.
    greeting: Option<String>,
    has_ended: bool,
}

impl Servers {
    pub fn routes(&self, shared: Arc<Shared>) -> Router {
        let servers = self.clone();
        let connect = async move |upgrade: WebSocketUpgrade| {
            upgrade.on_upgrade(async move |socket| match servers.join(&shared) {
                Ok((server, lines)) => relay(socket, &server, lines).await,
                Err(error) => eprintln!("error: {error:#}"),
            })
        };
        Router::new().route("/stdio", get(connect))
    }

    pub async fn end_all(&self) {
        self.is_stopping.send_replace(true);
        self.is_stopping.closed().await;
    }

    /// Starts a server, unless one of the latest build is running. It also gives the lines that the server writes.
    fn join(&self, shared: &Shared) -> anyhow::Result<(Arc<Running>, mpsc::UnboundedReceiver<String>)> {
        let command = shared.command();
        let mut latest = lock(&self.latest);
        let running = latest.upgrade().filter(|server| server.command == command && !lock(&server.audience).has_ended);
        let server = running.map_or_else(|| self.start(command), Ok)?;
        *latest = Arc::downgrade(&server);

        let (tab, lines) = mpsc::unbounded_channel();
        let mut audience = lock(&server.audience);
        if let Some(greeting) = audience.greeting.clone() {
            tab.send(greeting)?;
        }
        if !audience.has_ended {
            audience.tabs.push(tab);
        }
        drop(audience);
        Ok((server, lines))
    }

    fn start(&self, (program, arguments): (PathBuf, Vec<String>)) -> anyhow::Result<Arc<Running>> {
        let mut command = Command::new(&program);
        command.args(&arguments);
        let (process, stdin, stdout) =
            ProcessTree::spawn(command).with_context(|| format!("cannot start {}", program.display()))?;
        let (to_server, queue) = mpsc::unbounded_channel();
        let server = Running { command: (program, arguments), to_server, audience: Arc::default() };

        let audience = server.audience.clone();
        let mut is_stopping = self.is_stopping.subscribe();
        tokio::spawn(async move {
            // Reading goes on beside writing, or a server that is itself blocked in a write would block both for ever.
            let outcome = tokio::select! {
                outcome = read_lines(stdout, &audience) => outcome,
                outcome = write_lines(queue, stdin) => outcome,
                _ = is_stopping.wait_for(|is_stopping| *is_stopping) => Ok(()),
            };
            *lock(&audience) = Audience { has_ended: true, ..Audience::default() };
            process.end().await;
            if let Err(error) = outcome {
                eprintln!("error: {error:#}");
            }
        });
        Ok(Arc::new(server))
    }
}

async fn write_lines(mut queue: mpsc::UnboundedReceiver<String>, mut stdin: ChildStdin) -> anyhow::Result<()> {
    while let Some(line) = queue.recv().await {
        stdin.write_all(line.as_bytes()).await.context("the server has stopped reading")?;
    }
    Ok(())
}

async fn read_lines(stdout: ChildStdout, audience: &Mutex<Audience>) -> anyhow::Result<()> {
    let mut lines = BufReader::new(stdout).lines();
    loop {
        let line = lines.next_line().await?.context("the server has stopped. The page will start it again")?;
        let Ok(message) = serde_json::from_str::<Value>(&line) else {
            eprintln!("warning: on stdout, which is for MCP alone, the server printed: {line}");
            continue;
        };
        let mut audience = lock(audience);
        audience.tabs.retain(|tab| tab.send(line.clone()).is_ok());
        if message["result"]["protocolVersion"].is_string() {
            audience.greeting = Some(line);
        }
    }
}

/// Ends when the tab or the server does.
async fn relay(mut socket: WebSocket, server: &Running, mut lines: mpsc::UnboundedReceiver<String>) {
    loop {
        let is_open = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => server.to_server.send(format!("{}\n", text.as_str())).is_ok(),
                other => matches!(other, Some(Ok(_))),
            },
            line = lines.recv() => match line {
                Some(line) => socket.send(line.into()).await.is_ok(),
                None => false,
            },
        };
        if !is_open {
            return;
        }
    }
}
