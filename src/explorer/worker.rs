//! Runs each query in its own process. SQLite's memory limit applies to a whole process, so in a shared process one
//! query that reached the limit would make all other queries fail, and bookings too.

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
/// A process that Windows starts with this flag ignores Ctrl-C.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

#[derive(Serialize, Deserialize)]
struct Job {
    source: Source,
    sql: String,
}

/// One line of the worker's output. After `Done`, the worker writes the pages, one on each line.
#[derive(Serialize, Deserialize)]
enum Report {
    Progress(u32),
    Done(Rows),
    Failed(String),
}

/// Starts a worker process and reads its result. Dropping the future kills the process.
pub async fn run<S>(program: &Path, source: Source, sql: String, context: &Context<S>) -> Result<Rows, ToolError> {
    let mut command = Command::new(program);
    command.arg(format!("--{WORKER_FLAG}")).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    // Ctrl-C goes to the terminal's whole group, and the server lets its calls finish before it stops.
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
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
        // The line is copied, because its buffer has unused capacity.
        rows.pages.push(page.as_str().into());
    }
    match worker.wait().await? {
        status if status.success() => Ok(rows),
        status => Err(ToolError::internal(format!("the query's process ended with {status}"))),
    }
}

/// The entry point of the worker process.
pub fn work() -> anyhow::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let Job { source, sql } = serde_json::from_str(&line)?;
    // The server keeps stdin open, so the end of input means that the server has exited.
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
