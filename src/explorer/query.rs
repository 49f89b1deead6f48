//! Runs one query within limits.

use std::time::{Duration, Instant};

use mcp_widget_server::ToolError;
use rusqlite::{Connection, Error, ErrorCode};
use serde::{Deserialize, Serialize};

use super::pages::Pages;
use super::source::schema;

#[derive(Clone, Copy)]
pub struct Limits {
    time: Duration,
    rows: u32,
    pages: usize,
}

pub const LIMITS: Limits = Limits { time: Duration::from_secs(20), rows: 1_000_000, pages: 400 };
const MAX_COLUMNS: usize = 100;
const ROWS_PER_REPORT: u32 = 50_000;
const STEPS_PER_CHECK: i32 = 1000;

#[derive(Serialize, Deserialize)]
pub struct Rows {
    pub names: Vec<String>,
    pub count: u32,
    pub is_cut: bool,
    /// Each page, as the JSON of its columns. There is always at least one page.
    pub pages: Vec<String>,
    pub fingerprint: String,
}

/// Runs `sql`, and calls `report` with the number of rows read so far.
pub fn run(connection: &mut Connection, sql: &str, limits: Limits, report: impl Fn(u32)) -> Result<Rows, ToolError> {
    let deadline = Instant::now() + limits.time;
    connection.progress_handler(STEPS_PER_CHECK, Some(move || Instant::now() > deadline))?;
    let refuse = |error| explain(connection, error, limits);
    let mut statement = connection.prepare(sql).map_err(refuse)?;
    let names: Vec<String> = statement.column_names().map(ToString::to_string).collect();
    if !statement.readonly() || names.is_empty() {
        return Err(ToolError::new(ONLY_SELECT));
    }
    if names.len() > MAX_COLUMNS {
        return Err(ToolError::new(format!("The query has {} columns. Select at most {MAX_COLUMNS}.", names.len())));
    }

    let mut pages = Pages::new(names.len());
    let mut count = 0;
    let mut is_cut = false;
    let mut found = statement.query([]).map_err(refuse)?;
    while let Some(row) = found.next().map_err(refuse)? {
        is_cut = count == limits.rows || pages.full_pages() >= limits.pages;
        if is_cut {
            break;
        }
        count += 1;
        if !pages.push(&(0..names.len()).map(|column| row.get_ref(column)).collect::<Result<Vec<_>, _>>()?) {
            return Err(ToolError::new(format!("Row {count} is too large to send. Shorten its text with substr().")));
        }
        if count.is_multiple_of(ROWS_PER_REPORT) {
            report(count);
        }
    }
    let (pages, fingerprint) = pages.finish();
    Ok(Rows { names, count, is_cut, pages, fingerprint })
}

const ONLY_SELECT: &str = "Give one SELECT statement. The explorer writes nothing, and opens no other file.";

fn explain(connection: &Connection, error: Error, limits: Limits) -> ToolError {
    ToolError::new(match (error.sqlite_error_code(), &error) {
        (Some(ErrorCode::AuthorizationForStatementDenied), _) | (_, Error::MultipleStatement) => ONLY_SELECT.into(),
        (Some(ErrorCode::OperationInterrupted), _) => {
            format!("The query took more than {:?}. Narrow it with WHERE or LIMIT.", limits.time)
        }
        (Some(ErrorCode::OutOfMemory | ErrorCode::TooBig), _) => {
            "The query, or a value in it, is too large. Narrow it with WHERE, LIMIT or substr().".into()
        }
        _ => format!("The query failed: {error}\n\nThe tables:\n{}", schema(connection).unwrap_or_default()),
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::explorer::source::Source;

    const ENDLESS: &str = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

    fn query(source: &Source, sql: &str, limits: Limits) -> Result<Rows, String> {
        run(&mut source.connect().unwrap(), sql, limits, drop).map_err(|error| error.to_string())
    }

    #[test]
    fn no_statement_writes_or_opens_another_file() {
        let folder = tempfile::tempdir().unwrap();
        let [file, other, new] = ["mes données #1.db", "other.db", "new.db"].map(|name| folder.path().join(name));
        for path in [&file, &other] {
            let tables = "CREATE TABLE t (a); INSERT INTO t VALUES (1); CREATE VIRTUAL TABLE words USING fts5(a)";
            Connection::open(path).unwrap().execute_batch(tables).unwrap();
        }
        let before = fs::read(&file).unwrap();
        let source = Source::open(Some(file.clone())).unwrap();
        for sql in [
            "DELETE FROM t RETURNING a",
            "WITH x AS (SELECT 1) INSERT INTO t SELECT * FROM x",
            "SELECT 1; DROP TABLE t",
            "CREATE TEMP TABLE u AS SELECT 1",
            "PRAGMA journal_mode = WAL",
            "SELECT load_extension('x')",
            "",
            &format!("ATTACH '{}' AS other", other.display()),
            &format!("VACUUM INTO '{}'", new.display()),
        ] {
            assert!(query(&source, sql, LIMITS).is_err(), "{sql}");
        }
        for (sql, count) in [("SELECT * FROM t, json_each('[1,2]'); -- done", 2), ("SELECT * FROM words('a')", 0)] {
            assert_eq!(query(&source, sql, LIMITS).map(|rows| rows.count), Ok(count));
        }
        assert_eq!((fs::read(&file).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (before, 2));
    }

    #[test]
    fn a_query_ends_at_its_limits_and_says_so() {
        let source = Source::open(None).unwrap();
        let limits = Limits { rows: 500, ..LIMITS };
        let cut = query(&source, &format!("{ENDLESS} SELECT i FROM n"), limits).unwrap();
        let whole = query(&source, "SELECT * FROM orders LIMIT 500", limits).unwrap();
        assert_eq!([(cut.count, cut.is_cut), (whole.count, whole.is_cut)], [(500, true), (500, false)]);
        let hasty = Limits { time: Duration::from_millis(50), ..LIMITS };
        assert!(query(&source, &format!("{ENDLESS} SELECT max(i) FROM n"), hasty).err().unwrap().contains("took more"));
        assert!(query(&source, "SELECT hex(zeroblob(90000))", LIMITS).err().unwrap().contains("Row 1 is too large"));
        assert!(query(&source, "SELECT * FROM order_s", LIMITS).err().unwrap().contains("CREATE TABLE orders"));
    }

    #[test]
    fn a_file_that_is_missing_or_not_sqlite_is_refused_at_the_start() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("data.csv");
        assert!(Source::open(Some(file.clone())).is_err() && !file.exists());
        fs::write(&file, "a,b\n1,2\n".repeat(100)).unwrap();
        assert!(Source::open(Some(file)).err().unwrap().to_string().contains("Give --explore a SQLite file"));
    }
}
