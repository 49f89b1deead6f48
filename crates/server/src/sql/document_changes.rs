//! Tells other servers on the database that a document has changed: by `NOTIFY` on PostgreSQL, or by polling on SQLite.

use std::time::Duration;

use sqlx::postgres::PgListener;
use sqlx::{PgPool, SqlitePool};

use super::{SqlPool, SqlStore, seconds_ago};

const CHANNEL: &str = "mcp_widget_documents";
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// Older view requests are ignored, because no server waits this long for one to be delivered.
const REQUEST_WINDOW: Duration = Duration::from_secs(5);

/// The views that are woken when a document changes.
pub(crate) trait Subscribers: Send + Sync {
    /// Whether any view waits.
    fn any(&self) -> bool;
    fn wake(&self, document: &str);
    /// Wakes every view, for when a notification may have been missed.
    fn wake_all(&self);
}

impl SqlStore {
    pub(crate) async fn announce(&self, document: &str) -> sqlx::Result<()> {
        let SqlPool::Postgres(pool) = &self.pool else { return Ok(()) };
        sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(document).execute(pool).await.map(drop)
    }

    /// Forwards change notifications until the database fails.
    pub(crate) async fn relay_news(&self, subscribers: &dyn Subscribers) -> sqlx::Result<()> {
        match &self.pool {
            SqlPool::Postgres(pool) => listen(pool, subscribers).await,
            SqlPool::Sqlite(pool) => poll(pool, subscribers).await,
        }
    }
}

async fn listen(pool: &PgPool, subscribers: &dyn Subscribers) -> sqlx::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.listen(CHANNEL).await?;
    subscribers.wake_all();
    loop {
        // `None` means that the listener lost its connection and reconnected.
        match listener.try_recv().await? {
            Some(notification) => subscribers.wake(notification.payload()),
            None => subscribers.wake_all(),
        }
    }
}

/// A host may start several servers on one file, and route the model's calls and a view's to different ones.
async fn poll(pool: &SqlitePool, subscribers: &dyn Subscribers) -> sqlx::Result<()> {
    const LAST_ROW: &str = "SELECT coalesce(max(rowid), 0) FROM mcp_widget_document_log";
    const NEWS: &str = "SELECT document FROM mcp_widget_document_log WHERE rowid > $1 \
                        UNION SELECT document FROM mcp_widget_view_requests WHERE deliveries = 0 AND asked_at >= $2";
    let mut seen: i64 = sqlx::query_scalar(LAST_ROW).fetch_one(pool).await?;
    subscribers.wake_all();
    loop {
        tokio::time::sleep(POLL_INTERVAL).await;
        if !subscribers.any() {
            continue;
        }
        let last = sqlx::query_scalar(LAST_ROW).fetch_one(pool).await?;
        let documents: Vec<String> =
            sqlx::query_scalar(NEWS).bind(seen).bind(seconds_ago(REQUEST_WINDOW)).fetch_all(pool).await?;
        documents.iter().for_each(|document| subscribers.wake(document));
        seen = last;
    }
}
