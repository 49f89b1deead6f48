//! The data explorer's tools.

mod pages;
mod query;
mod source;
mod text;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use mcp_widget_server::{Context, Reply, ToolError};
use query::Rows;
use source::Source;
use tokio::sync::{Semaphore, watch};
use widget_contracts::explorer::{Cursor, Page, Query, QueryResult};

const QUERIES_AT_ONCE: usize = 2;
const CACHED_RESULTS: usize = 4;

#[derive(Clone)]
pub struct Explorer(Arc<Shared>);

struct Shared {
    source: Source,
    turns: Arc<Semaphore>,
    /// The latest results. It only saves time: a server that lacks one runs the query again.
    cache: Mutex<VecDeque<Arc<Rows>>>,
}

impl Explorer {
    pub fn open(file: Option<PathBuf>) -> anyhow::Result<Self> {
        let turns = Arc::new(Semaphore::new(QUERIES_AT_ONCE));
        Ok(Self(Arc::new(Shared { source: Source::open(file)?, turns, cache: Mutex::default() })))
    }

    fn cached(&self, fingerprint: &str) -> Option<Arc<Rows>> {
        let cache = self.0.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.iter().find(|rows| rows.fingerprint == fingerprint).cloned()
    }

    fn keep(&self, rows: Rows) -> Arc<Rows> {
        let (rows, mut cache) = (Arc::new(rows), self.0.cache.lock().unwrap_or_else(PoisonError::into_inner));
        cache.retain(|other| other.fingerprint != rows.fingerprint);
        cache.truncate(CACHED_RESULTS - 1);
        cache.push_front(rows.clone());
        rows
    }
}

pub async fn explore(Query { sql }: Query, context: Context<Explorer>) -> Result<Reply<QueryResult>, ToolError> {
    let rows = run(sql.clone(), &context).await?;
    let result = QueryResult {
        names: rows.names.clone(),
        row_count: rows.count,
        is_cut: rows.is_cut,
        first: rows.pages[0].clone(),
        page_count: rows.pages.len() as u32,
        next: Cursor { sql, fingerprint: rows.fingerprint.clone(), page: 1 },
    };
    let text = text::describe(&result);
    Ok(Reply::new(result).text(text))
}

pub async fn fetch(cursor: Cursor, context: Context<Explorer>) -> Result<Page, ToolError> {
    let rows = match context.state().cached(&cursor.fingerprint) {
        Some(rows) => rows,
        None => run(cursor.sql, &context).await?,
    };
    if rows.fingerprint != cursor.fingerprint {
        return Err(ToolError::new("The query now gives other rows than it did. Ask for it again."));
    }
    let past_end = || ToolError::fields([("page", format!("must be less than {}", rows.pages.len()))]);
    Ok(Page { columns: rows.pages.get(cursor.page as usize).ok_or_else(past_end)?.clone() })
}

async fn run(sql: String, context: &Context<Explorer>) -> Result<Arc<Rows>, ToolError> {
    let explorer = context.state().clone();
    let turn = explorer.0.turns.clone().acquire_owned().await?;
    // Dropping the receiver stops the query.
    let (report, mut read) = watch::channel(0);
    let mut work = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        let rows = query::run(&mut explorer.0.source.connect()?, &sql, query::LIMITS, report)?;
        Ok(explorer.keep(rows))
    });
    loop {
        tokio::select! {
            outcome = &mut work => return outcome?,
            () = context.cancelled() => return Err(ToolError::new("The query was cancelled.")),
            Ok(()) = read.changed() => {
                let count = *read.borrow_and_update();
                context.progress(count.into(), None).await;
            }
        }
    }
}
