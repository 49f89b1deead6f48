//! The data explorer's tools.

mod cache;
mod math;
mod pages;
mod query;
mod source;
mod text;
mod worker;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cache::Cache;
use mcp_widget_server::{Context, FairSemaphore, Reply, ToolError};
use query::Rows;
use source::Source;
use widget_contracts::explorer::{Cursor, Page, Query, QueryResult};
pub use worker::{WORKER_FLAG, work};

/// Room for six results of the largest size.
const CACHE_BYTES: usize = 256 << 20;
const QUERIES_AT_ONCE: usize = 4;

#[derive(Clone)]
pub struct Explorer(Arc<Shared>);

struct Shared {
    /// The path of this executable, which also runs as the query worker.
    program: PathBuf,
    source: Source,
    workers: FairSemaphore,
    cache: Mutex<Cache>,
}

impl Explorer {
    pub fn open(file: Option<PathBuf>) -> anyhow::Result<Self> {
        Ok(Self(Arc::new(Shared {
            program: std::env::current_exe()?,
            source: Source::open(file)?,
            workers: FairSemaphore::new(QUERIES_AT_ONCE),
            cache: Mutex::new(Cache::new(CACHE_BYTES)),
        })))
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.0.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn explore(Query { sql }: Query, context: Context<Explorer>) -> Result<Reply<QueryResult>, ToolError> {
    let rows = run(sql.clone(), &context).await?;
    let result = QueryResult {
        names: rows.names.clone(),
        row_count: rows.count,
        is_cut: rows.is_cut,
        first: serde_json::from_str(&rows.pages[0])?,
        page_count: rows.pages.len() as u32,
        next: Cursor { sql, fingerprint: rows.fingerprint.clone(), page: 1 },
    };
    let second = rows.pages.get(1).map(|page| serde_json::from_str::<Vec<_>>(page)).transpose()?;
    let text = text::describe(&result, &second.unwrap_or_default());
    Ok(Reply::new(result).text(text))
}

pub async fn fetch(cursor: Cursor, context: Context<Explorer>) -> Result<Page, ToolError> {
    let cached = context.state().cache().get(&cursor.fingerprint);
    let rows = match cached {
        Some(rows) => rows,
        None => run(cursor.sql, &context).await?,
    };
    if rows.fingerprint != cursor.fingerprint {
        return Err(ToolError::new("The query now gives other rows than it did. Ask for it again."));
    }
    let past_end = || ToolError::fields([("page", format!("must be less than {}", rows.pages.len()))]);
    Ok(Page { columns: serde_json::from_str(rows.pages.get(cursor.page as usize).ok_or_else(past_end)?)? })
}

async fn run(sql: String, context: &Context<Explorer>) -> Result<Arc<Rows>, ToolError> {
    let explorer = context.state();
    let work = async {
        let _permit = explorer.0.workers.acquire(context.caller()).await;
        worker::run(&explorer.0.program, explorer.0.source.clone(), sql, context).await
    };
    let rows = tokio::select! {
        rows = work => Arc::new(rows?),
        () = context.cancelled() => return Err(ToolError::new("The query was cancelled.")),
    };
    if rows.pages.len() > 1 {
        explorer.cache().insert(context.caller().to_string(), rows.clone());
    }
    Ok(rows)
}
