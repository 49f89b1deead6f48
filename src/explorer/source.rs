//! Connections that can read one database, and do nothing else.

use std::path::PathBuf;

use anyhow::Context;
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, OpenFlags};
use serde::{Deserialize, Serialize};

use super::math;

const MAX_SQL_BYTES: i32 = 10_000;
/// The largest value allowed. A blob is read to find its size, so it must fit in the worker's memory.
const MAX_VALUE_BYTES: i32 = 250_000_000;
/// Sorting uses memory, so that it opens no temporary file. The worker limits that memory.
const SETTINGS: &str = "PRAGMA temp_store = MEMORY; PRAGMA trusted_schema = OFF; PRAGMA query_only = ON";
/// The pragmas that only read, whatever their argument. `database_list` is left out, since it gives the file's path.
const DESCRIBING_PRAGMAS: &[&str] = &[
    "collation_list",
    "compile_options",
    "foreign_key_check",
    "foreign_key_list",
    "function_list",
    "index_info",
    "index_list",
    "index_xinfo",
    "module_list",
    "pragma_list",
    "table_info",
    "table_list",
    "table_xinfo",
];
/// The pragmas that read a number or a name, and would set it if they had an argument. Full-text tables read
/// `data_version`.
const VALUE_PRAGMAS: &[&str] =
    &["application_id", "data_version", "encoding", "page_count", "page_size", "schema_version", "user_version"];

#[derive(Clone, Serialize, Deserialize)]
pub enum Source {
    File(PathBuf),
    /// Sample data, which is generated for each connection.
    Sample,
}

impl Source {
    pub fn open(file: Option<PathBuf>) -> anyhow::Result<Self> {
        let Some(file) = file else { return Ok(Self::Sample) };
        let advice = || format!("cannot read {}. Give --explore a SQLite file", file.display());
        // SQLite would take a relative name that starts with `file:` for a URI.
        let source = Self::File(std::path::absolute(&file).with_context(advice)?);
        source.connect().and_then(|connection| schema(&connection)).with_context(advice)?;
        Ok(source)
    }

    pub fn connect(&self) -> rusqlite::Result<Connection> {
        let mut connection = match self {
            Self::File(path) => Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?,
            Self::Sample => {
                let connection = Connection::open_in_memory()?;
                connection.execute_batch(include_str!("sample.sql"))?;
                connection
            }
        };
        connection.execute_batch(SETTINGS)?;
        // Without this, SQLite treats a misspelt name in double quotes as a string.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        connection.set_limit(Limit::SQLITE_LIMIT_SQL_LENGTH, MAX_SQL_BYTES)?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
        math::register(&connection)?;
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
        AuthAction::Pragma { pragma_name, pragma_value } if only_reads(pragma_name, pragma_value) => {
            Authorization::Allow
        }
        _ => Authorization::Deny,
    }
}

fn only_reads(pragma: &str, argument: Option<&str>) -> bool {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(pragma));
    is_among(DESCRIBING_PRAGMAS) || (argument.is_none() && is_among(VALUE_PRAGMAS))
}

/// Returns the `CREATE` statements of the tables and views, truncated to 4,000 characters.
pub fn schema(connection: &Connection) -> rusqlite::Result<String> {
    const SELECT: &str = "SELECT substr(coalesce(group_concat(sql, char(10)), 'There are none.'), 1, 4000) \
                          FROM sqlite_schema WHERE type IN ('table', 'view')";
    connection.query_row(SELECT, [], |row| row.get(0))
}
