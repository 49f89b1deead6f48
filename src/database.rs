//! Opens the demo's database, and brings its tables up to date.

use anyhow::{Context, ensure};
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{SqlSafeStr, SqlitePool};

/// A released migration never changes: sqlx refuses a database whose record of it differs.
const MIGRATIONS: &[(&str, &str)] = &[("contacts", include_str!("migrations/1_contacts.sql"))];

pub async fn open(url: &str) -> anyhow::Result<SqlitePool> {
    ensure!(url.starts_with("sqlite:"), "--database must be a URL of the form sqlite://FILE");
    let options: SqliteConnectOptions = url.parse().context("--database must be a URL of the form sqlite://FILE")?;
    let pool = SqlitePool::connect_with(options.create_if_missing(true).journal_mode(SqliteJournalMode::Wal))
        .await
        .with_context(|| {
            format!("cannot open {url}. Give --database a SQLite file in a folder that you can write to")
        })?;

    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect()).run(&pool).await.with_context(|| {
        format!("{url} is not a database of this demo or this version. Give --database another file")
    })?;
    Ok(pool)
}
