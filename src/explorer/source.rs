//! Connections that can read one database, and do nothing else.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, OpenFlags};

const MAX_SQL_BYTES: i32 = 10_000;
const MAX_VALUE_BYTES: i32 = 1_000_000;
/// Sorting stays in memory, where it opens no file, so memory needs a limit. It holds for all of SQLite in the process.
const SETTINGS: &str = "PRAGMA temp_store = MEMORY; PRAGMA hard_heap_limit = 536870912; PRAGMA trusted_schema = OFF";

pub struct Source {
    path: PathBuf,
    /// A database in memory lasts while a connection is open. The sample is generated when it is first read.
    sample: Option<Mutex<Connection>>,
}

impl Source {
    pub fn open(file: Option<PathBuf>) -> anyhow::Result<Self> {
        let Some(file) = file else {
            let path = PathBuf::from(format!("file:/sample-{}?vfs=memdb", uuid::Uuid::new_v4()));
            return Ok(Self { sample: Some(Connection::open(&path)?.into()), path });
        };
        let advice = || format!("cannot read {}. Give --explore a SQLite file", file.display());
        // SQLite would take a relative name that starts with `file:` for a URI.
        let source = Self { path: std::path::absolute(&file).with_context(advice)?, sample: None };
        source.connect().and_then(|connection| schema(&connection)).with_context(advice)?;
        Ok(source)
    }

    pub fn connect(&self) -> rusqlite::Result<Connection> {
        if let Some(Ok(sample)) = self.sample.as_ref().map(Mutex::lock)
            && !sample.table_exists(None, "orders")?
        {
            sample.execute_batch(include_str!("sample.sql"))?;
        }
        let mut connection =
            Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?;
        connection.execute_batch(SETTINGS)?;
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        connection.set_limit(Limit::SQLITE_LIMIT_SQL_LENGTH, MAX_SQL_BYTES)?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
        connection.authorizer(Some(authorize))?;
        Ok(connection)
    }
}

fn authorize(request: AuthContext<'_>) -> Authorization {
    match request.action {
        AuthAction::Function { function_name: "load_extension" | "fts3_tokenizer" } => Authorization::Deny,
        AuthAction::Select | AuthAction::Read { .. } | AuthAction::Recursive | AuthAction::Function { .. } => {
            Authorization::Allow
        }
        // Reading a full-text table asks this.
        AuthAction::Pragma { pragma_name: "data_version", pragma_value: None } => Authorization::Allow,
        _ => Authorization::Deny,
    }
}

/// The statements that made the first tables and views.
pub fn schema(connection: &Connection) -> rusqlite::Result<String> {
    const SELECT: &str = "SELECT substr(coalesce(group_concat(sql, char(10)), 'There are none.'), 1, 4000) \
                          FROM sqlite_schema WHERE type IN ('table', 'view')";
    connection.query_row(SELECT, [], |row| row.get(0))
}
