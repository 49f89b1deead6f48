//! Tasks, uploads and documents in a database that replicas share.
//!
//! Each step is one statement with no transaction around it, so a replica that freezes holds no lock. The statements
//! are in the SQL that SQLite and PostgreSQL both understand.

/// Compiles one expression for the pool of either database.
macro_rules! on_pool {
    ($store:expr, |$pool:ident| $work:expr) => {
        match &$store.pool {
            $crate::SqlPool::Sqlite($pool) => $work,
            $crate::SqlPool::Postgres($pool) => $work,
        }
    };
}

mod connect;
#[cfg(feature = "documents")]
pub(crate) mod document_changes;
#[cfg(feature = "documents")]
pub(crate) mod documents;
mod tasks;
mod uploads;
#[cfg(feature = "documents")]
mod view_requests;

use std::time::Duration;

use jiff::Timestamp;
use sqlx::{PgPool, SqlitePool};

use crate::limits::owner::Owner;
use crate::util::hash::short_hash;
use crate::{Error, Identity};

/// A SQLite or PostgreSQL store for tasks, unfinished uploads and documents.
///
/// What it holds survives a restart, and is available to every replica. Clones share their connections.
///
/// ```no_run
/// use mcp_widget_server::{Server, SqlStore, Uploads};
///
/// # async fn start() -> Result<(), mcp_widget_server::Error> {
/// let store = SqlStore::connect("sqlite://shop.sqlite").await?;
/// let server = Server::new("shop", "1.0.0").task_store(store.clone()).with_state(Uploads::new(store, 5_000_000));
/// # Ok(())
/// # }
/// ```
#[doc(alias("persist", "database", "postgres", "sqlite"))]
#[derive(Clone)]
pub struct SqlStore {
    pool: SqlPool,
    task_capacity: u64,
    upload_capacity: u64,
    document_capacity: u64,
}

/// The sqlx 0.9 connection pool of a [`SqlStore`].
#[derive(Clone)]
pub enum SqlPool {
    /// A pool of connections to a SQLite database.
    Sqlite(SqlitePool),
    /// A pool of connections to a PostgreSQL server.
    Postgres(PgPool),
}

impl SqlStore {
    /// Connects to `sqlite://FILE` or `postgres://USER@HOST/NAME`, and runs the store's migrations.
    ///
    /// A missing SQLite file is created. The names of all tables, including the table of migrations, start with
    /// `mcp_widget_`, so the store can share a database with your own tables.
    ///
    /// A PostgreSQL server on another machine must have a valid certificate, unless the URL has another `sslmode`.
    pub async fn connect(url: &str) -> Result<Self, Error> {
        let pool = connect::open(url).await?;
        Ok(Self { pool, task_capacity: 256 << 20, upload_capacity: 1 << 30, document_capacity: 4 << 30 })
    }

    /// Sets how many bytes of tasks the store holds for all callers together. The default is 256 MiB.
    #[must_use]
    pub fn task_capacity(self, bytes: u64) -> Self {
        Self { task_capacity: bytes, ..self }
    }

    /// Sets how many bytes of unfinished uploads the store holds for all callers together. The default is 1 GiB.
    #[must_use]
    pub fn upload_capacity(self, bytes: u64) -> Self {
        Self { upload_capacity: bytes, ..self }
    }

    /// Sets how many bytes of documents the store holds for all callers together. The default is 4 GiB.
    #[must_use]
    pub fn document_capacity(self, bytes: u64) -> Self {
        Self { document_capacity: bytes, ..self }
    }

    /// Returns the store's connection pool.
    ///
    /// For your own queries, make a second pool from its `connect_options`, so that slow queries cannot block the
    /// store.
    pub fn pool(&self) -> &SqlPool {
        &self.pool
    }

    /// Whether `caller` may add `amount` bytes. The query `sums` selects the usage of the owner `$1`, and the total.
    async fn has_room(&self, sums: &'static str, caller: &Identity, amount: i64, capacity: u64) -> sqlx::Result<bool> {
        let (own, all): (i64, i64) =
            on_pool!(self, |pool| sqlx::query_as(sums).bind(owner_id(caller)).fetch_one(pool).await?);
        Ok((own + amount) as u64 <= Owner::of(caller).share(capacity, (all - own) as u64))
    }
}

/// Omits the pool, because its options contain the password.
impl std::fmt::Debug for SqlStore {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SqlStore").finish_non_exhaustive()
    }
}

/// Returns a hash of the owner, so that the database holds no user names or addresses.
fn owner_id(caller: &Identity) -> String {
    short_hash(&match Owner::of(caller) {
        Owner::User(subject) => format!("user {subject}"),
        Owner::Network(address) => format!("address {}", address.map(|it| it.to_string()).unwrap_or_default()),
        Owner::Local => "local".into(),
    })
}

fn seconds_ago(age: Duration) -> i64 {
    Timestamp::now().as_second().saturating_sub_unsigned(age.as_secs())
}
