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

/// Keeps tasks, unfinished uploads and documents in SQLite or PostgreSQL, so that they outlast a restart and any replica can
/// answer for them. It needs the `sql` feature. Clones share their connections.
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
#[derive(Clone)]
pub struct SqlStore {
    pool: SqlPool,
    task_capacity: u64,
    upload_capacity: u64,
    document_capacity: u64,
}

/// The connections of a [`SqlStore`], as pools of sqlx 0.9.
#[derive(Clone)]
pub enum SqlPool {
    /// To a SQLite file.
    Sqlite(SqlitePool),
    /// To a PostgreSQL server.
    Postgres(PgPool),
}

impl SqlStore {
    /// Opens `sqlite://FILE`, which is created if it is missing, or `postgres://USER@HOST/NAME`, and brings the store's
    /// tables up to date. Their names start with `mcp_widget_`, and so does that of their list of migrations, so they
    /// can share a database with yours.
    ///
    /// A PostgreSQL server on another machine must have a valid certificate, unless the URL has another `sslmode`.
    pub async fn connect(url: &str) -> Result<Self, Error> {
        let pool = connect::open(url).await?;
        Ok(Self { pool, task_capacity: 256 << 20, upload_capacity: 1 << 30, document_capacity: 4 << 30 })
    }

    /// The bytes of tasks that it keeps for all callers together. The default is 256 MiB.
    #[must_use]
    pub fn task_capacity(self, bytes: u64) -> Self {
        Self { task_capacity: bytes, ..self }
    }

    /// The bytes of unfinished uploads that it keeps for all callers together. The default is 1 GiB.
    #[must_use]
    pub fn upload_capacity(self, bytes: u64) -> Self {
        Self { upload_capacity: bytes, ..self }
    }

    /// The bytes of documents that it keeps for all callers together. The default is 4 GiB.
    #[must_use]
    pub fn document_capacity(self, bytes: u64) -> Self {
        Self { document_capacity: bytes, ..self }
    }

    /// The store's own connections. Make a second pool from their `connect_options` for your queries, so that slow
    /// ones cannot hold up the store.
    pub fn pool(&self) -> &SqlPool {
        &self.pool
    }

    /// Whether `caller` may add `amount` bytes. `sums` selects those of the owner `$1`, and those of all owners.
    async fn has_room(&self, sums: &'static str, caller: &Identity, amount: i64, capacity: u64) -> sqlx::Result<bool> {
        let (own, all): (i64, i64) =
            on_pool!(self, |pool| sqlx::query_as(sums).bind(owner_id(caller)).fetch_one(pool).await?);
        Ok((own + amount) as u64 <= Owner::of(caller).share(capacity, (all - own) as u64))
    }
}

/// The connections' options hold the password.
impl std::fmt::Debug for SqlStore {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SqlStore").finish_non_exhaustive()
    }
}

/// A hash, so that the database holds no user's name or address.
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
