//! Opens the demo's database, and brings its tables up to date.

use std::ops::Deref;
use std::time::Duration;

use anyhow::Context as _;
use mcp_widget_server::{Context, Downloads, FairPermit, FairSemaphore, SqlPool, SqlStore, ToolError};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::pool::PoolOptions;
use sqlx::postgres::PgPoolOptions;
use sqlx::{Executor, Pool, QueryBuilder, SqlSafeStr};
use uuid::Uuid;

/// Never edit a released migration: sqlx rejects a database that recorded a different checksum for it.
const MIGRATIONS: &[(&str, &str)] = &[
    ("contacts", include_str!("migrations/1_contacts.sql")),
    ("bookings", include_str!("migrations/2_bookings.sql")),
    ("signing_key", include_str!("migrations/3_signing_key.sql")),
    ("tickets", include_str!("migrations/4_tickets.sql")),
    ("tasks", include_str!("migrations/5_tasks.sql")),
    ("shared_stores", include_str!("migrations/6_shared_stores.sql")),
    ("cancelled_bookings", include_str!("migrations/7_cancelled_bookings.sql")),
];
/// Keeps a statement under the databases' limits on parameters.
pub const ROWS_PER_INSERT: usize = 500;
const MAX_CONNECTIONS: u32 = 16;
const CONNECTION_WAIT: Duration = Duration::from_secs(10);
/// These timeouts limit how long a replica that freezes in a transaction can hold its locks.
const POSTGRES_TIMEOUTS: &str = "SET idle_in_transaction_session_timeout = '10s'; SET statement_timeout = '30s'";

/// Every statement is written in the SQL that SQLite and PostgreSQL both understand.
#[derive(Clone)]
pub struct Database {
    pub pool: SqlPool,
    /// Stores tasks, uploads and documents. It has its own connections.
    pub store: SqlStore,
    /// The attachments and exports that widgets are downloading.
    pub downloads: Downloads,
    connections: FairSemaphore,
}

/// The database, with a permit for the caller to use one connection at a time.
pub struct Lease<'a> {
    database: &'a Database,
    _permit: FairPermit,
}

impl Deref for Lease<'_> {
    type Target = Database;

    fn deref(&self) -> &Database {
        self.database
    }
}

/// Runs `$work` with the SQLite or the PostgreSQL pool. The expression is compiled once for each.
macro_rules! on_pool {
    ($database:expr, |$pool:ident| $work:expr) => {
        match &$database.pool {
            mcp_widget_server::SqlPool::Sqlite($pool) => $work,
            mcp_widget_server::SqlPool::Postgres($pool) => $work,
        }
    };
}
pub(crate) use on_pool;

/// Creates a query builder for the pool's kind of database, for use inside `on_pool!`.
pub fn builder_for<D: sqlx::Database>(_: &Pool<D>, start: &str) -> QueryBuilder<D> {
    QueryBuilder::new(start)
}

/// Waits for a permit to use a connection. Each caller has a limited share, so that one caller's slow calls cannot take
/// all the connections.
pub async fn lease(context: &Context<Database>) -> Result<Lease<'_>, ToolError> {
    let database = context.state();
    let permit = tokio::time::timeout(CONNECTION_WAIT, database.connections.acquire(context.caller())).await;
    let permit = permit.map_err(|_| ToolError::new("The database is busy. Nothing was changed. Try again."))?;
    Ok(Lease { database, _permit: permit })
}

pub async fn open(url: &str) -> anyhow::Result<Database> {
    let store = SqlStore::connect(url).await.context("cannot use the database of --database")?;
    let pool = match store.pool() {
        SqlPool::Sqlite(pool) => {
            let options = PoolOptions::new().max_connections(MAX_CONNECTIONS);
            SqlPool::Sqlite(options.connect_lazy_with((*pool.connect_options()).clone()))
        }
        SqlPool::Postgres(pool) => {
            let options = PgPoolOptions::new().max_connections(MAX_CONNECTIONS).after_connect(|connection, _| {
                Box::pin(async move { connection.execute(POSTGRES_TIMEOUTS).await.map(drop) })
            });
            SqlPool::Postgres(options.connect_lazy_with((*pool.connect_options()).clone()))
        }
    };
    migrate(&pool).await.context("this is not a database of this demo or this version. Give --database another")?;
    Ok(Database {
        pool,
        store,
        downloads: Downloads::default(),
        connections: FairSemaphore::new(MAX_CONNECTIONS as usize),
    })
}

async fn migrate(pool: &SqlPool) -> sqlx::Result<()> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    match pool {
        SqlPool::Postgres(pool) => Ok(migrator.run(pool).await?),
        SqlPool::Sqlite(pool) => {
            // sqlx locks out other servers during a migration on PostgreSQL, but not on SQLite.
            let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
            migrator.run(&mut *transaction).await?;
            transaction.commit().await
        }
    }
}

/// Returns the signing key that all servers on this database share. The first server to start creates it.
pub async fn signing_key(database: &Database) -> sqlx::Result<String> {
    let random = [Uuid::new_v4(), Uuid::new_v4()].map(|id| id.simple().to_string()).concat();
    on_pool!(database, |pool| {
        sqlx::query("INSERT INTO signing_key VALUES (1, $1) ON CONFLICT DO NOTHING").bind(random).execute(pool).await?;
        sqlx::query_scalar("SELECT secret FROM signing_key").fetch_one(pool).await
    })
}

#[cfg(test)]
pub async fn open_in(folder: &tempfile::TempDir) -> Database {
    open(&format!("sqlite://{}/mes données.db", folder.path().display())).await.unwrap()
}
