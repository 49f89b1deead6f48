//! Opens the store's database, and brings its tables up to date. No error repeats a PostgreSQL URL, which may hold a
//! password.

use std::time::{Duration, Instant};

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::pool::PoolOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{PgPool, SqlSafeStr, Sqlite, SqlitePool};

use super::SqlPool;
use crate::Error;
use crate::limits::size::is_loopback;

/// A released migration never changes: sqlx refuses a database whose record of it differs.
const MIGRATIONS: &[(&str, &str)] = &[
    ("tasks_and_uploads", include_str!("migrations/1_tasks_and_uploads.sql")),
    ("documents", include_str!("migrations/2_documents.sql")),
];
const MAX_CONNECTIONS: u32 = 8;
const URL_FORMS: &str = "a database's URL must have the form sqlite://FILE or postgres://USER@HOST/NAME";

pub(super) async fn open(url: &str) -> Result<SqlPool, Error> {
    let pool = match url.split_once(':') {
        Some(("sqlite", _)) => SqlPool::Sqlite(open_sqlite(url).await?),
        Some(("postgres" | "postgresql", _)) => SqlPool::Postgres(open_postgres(url).await?),
        _ => return Err(Error::Setup(URL_FORMS.into())),
    };
    let advice = "cannot bring the store's tables up to date. They may be those of a later version";
    migrate(&pool).await.map_err(failure(advice))?;
    Ok(pool)
}

async fn open_sqlite(url: &str) -> Result<SqlitePool, Error> {
    const BUSY: &str = "5";
    let options: SqliteConnectOptions = url.parse().map_err(failure(URL_FORMS))?;
    let options = options.create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
    let advice = format!("cannot open {url}. Name a SQLite file in a folder that you can write to");
    let deadline = Instant::now() + Duration::from_secs(10);
    loop {
        match sqlite_pool(url).connect_with(options.clone()).await {
            // When two servers set a new file's journal mode at once, SQLite refuses one without waiting.
            Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(BUSY) && Instant::now() < deadline => {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            outcome => return outcome.map_err(failure(&advice)),
        }
    }
}

/// An in-memory database gets one permanent connection. Several would fail on each other's locks, and the database is
/// lost when its last connection closes.
fn sqlite_pool(url: &str) -> PoolOptions<Sqlite> {
    let pool = PoolOptions::new();
    if url.contains(":memory:") || url.contains("mode=memory") {
        return pool.max_connections(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    }
    pool.max_connections(MAX_CONNECTIONS)
}

async fn open_postgres(url: &str) -> Result<PgPool, Error> {
    let options = postgres_options(url, std::env::var_os("PGSSLMODE").is_some())?;
    let advice = match options.get_ssl_mode() {
        PgSslMode::VerifyFull | PgSslMode::VerifyCa => {
            "cannot reach PostgreSQL over verified TLS. Check that the server runs with TLS, that its certificate names \
             the URL's host, and that `sslrootcert` is the file of the authority that signed it. On a network that you \
             trust, the URL can have `sslmode=disable`"
        }
        _ => "cannot reach PostgreSQL. Check the URL with its `sslmode`, and that the server runs",
    };
    PoolOptions::new().max_connections(MAX_CONNECTIONS).connect_with(options).await.map_err(failure(advice))
}

/// Defaults to verified TLS for a remote host. PostgreSQL's own default would expose the password to anyone who can
/// intercept the connection.
fn postgres_options(url: &str, is_mode_in_environment: bool) -> Result<PgConnectOptions, Error> {
    let options: PgConnectOptions = url.parse().map_err(failure(URL_FORMS))?;
    let host = options.get_host();
    let is_local = options.get_socket().is_some() || host.starts_with('/') || is_loopback(host);
    let has_mode = is_mode_in_environment || url.contains("sslmode=") || url.contains("ssl-mode=");
    Ok(if is_local || has_mode { options } else { options.ssl_mode(PgSslMode::VerifyFull) })
}

async fn migrate(pool: &SqlPool) -> sqlx::Result<()> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.dangerous_set_table_name("mcp_widget_migrations");
    match pool {
        SqlPool::Postgres(pool) => Ok(migrator.run(pool).await?),
        SqlPool::Sqlite(pool) => {
            // sqlx locks out other servers during a migration on PostgreSQL, but not on SQLite.
            let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
            migrator.run_direct(None, &mut *transaction, false).await?;
            transaction.commit().await
        }
    }
}

fn failure(advice: &str) -> impl Fn(sqlx::Error) -> Error {
    move |cause| Error::Database { advice: advice.into(), source: cause.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_on_another_machine_is_verified_unless_the_url_says_otherwise() {
        let verifies = |url| matches!(postgres_options(url, false).unwrap().get_ssl_mode(), PgSslMode::VerifyFull);
        assert!(verifies("postgres://shop@db.example.com/shop"));
        assert!(!verifies("postgres://shop@db.example.com/shop?sslmode=prefer"));
        assert!(!verifies("postgres://shop@localhost/shop"));
        assert!(!verifies("postgres:///shop?host=/run/postgresql"));
    }

    #[test]
    fn connecting_can_be_spawned() {
        fn assert_send(_: impl Send) {}
        assert_send(open(""));
    }
}
