//! Runs each query in a process of its own. SQLite can limit only a whole process's memory, and a query that reached
//! the limit would make all others fail, and bookings too.

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::Stdio;

use mcp_widget_server::{Context, ToolError};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

use super::query::{self, Rows};
use super::source::Source;

pub const WORKER_FLAG: &str = "run-query";
const MEMORY_LIMIT: &str = "PRAGMA hard_heap_limit = 536870912";

#[derive(Serialize, Deserialize)]
struct Job {
    source: Source,
    sql: String,
}

/// One line from the worker. The pages follow the last, a line each.
#[derive(Serialize, Deserialize)]
enum Report {
    Progress(u32),
    Done(Rows),
    Failed(String),
}

/// The server's side. Dropping the future ends the process.
pub async fn run<S>(program: &Path, source: Source, sql: String, context: &Context<S>) -> Result<Rows, ToolError> {
    let mut command = Command::new(program);
    command.arg(format!("--{WORKER_FLAG}")).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    let mut worker = command.spawn()?;
    let (mut input, output) = worker.stdin.take().zip(worker.stdout.take()).expect("both are piped");
    let job = serde_json::to_string(&Job { source, sql })? + "\n";
    input.write_all(job.as_bytes()).await?;

    let mut lines = BufReader::new(output).lines();
    let mut rows = loop {
        let line = lines.next_line().await?.ok_or_else(|| ToolError::internal("the query's process ended early"))?;
        match serde_json::from_str(&line)? {
            Report::Progress(count) => context.progress(count.into(), None).await,
            Report::Done(rows) => break rows,
            Report::Failed(message) => return Err(ToolError::new(message)),
        }
    };
    while let Some(page) = lines.next_line().await? {
        // A line has room to spare.
        rows.pages.push(page.as_str().into());
    }
    match worker.wait().await? {
        status if status.success() => Ok(rows),
        status => Err(ToolError::internal(format!("the query's process ended with {status}"))),
    }
}

/// The worker's side.
pub fn work() -> anyhow::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let Job { source, sql } = serde_json::from_str(&line)?;
    // The server holds stdin open, so its end means that the server has gone.
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1);
    });

    rusqlite::Connection::open_in_memory()?.execute_batch(MEMORY_LIMIT)?;
    let send = |report: Report| writeln!(io::stdout(), "{}", serde_json::json!(report));
    let outcome = query::run(&mut source.connect()?, &sql, query::LIMITS, |count| drop(send(Report::Progress(count))));
    match outcome {
        Ok(mut rows) => {
            let pages = std::mem::take(&mut rows.pages);
            send(Report::Done(rows))?;
            pages.iter().try_for_each(|page| writeln!(io::stdout(), "{page}"))?;
        }
        Err(error) => send(Report::Failed(error.to_string()))?,
    }
    Ok(())
}
