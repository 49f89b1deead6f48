//! Changes tickets with optimistic concurrency: a change is refused if someone else has changed the ticket first.

use mcp_widget_server::{Context, SqlPool, ToolError};
use widget_contracts::tickets::{Change, Changes, Fields, MAX_CHANGES};

use super::row::{row_of, searchable};
use super::seed::PEOPLE;
use crate::database::{Database, lease, on_pool};
use crate::search::fold;

const MAX_TITLE_LENGTH: usize = 120;
const MAX_LABEL_LENGTH: usize = 24;
const MAX_LABELS: usize = 6;

/// The update also matches a ticket that already has the new values, since a retry may overlap the first call.
const UPDATE: &str = "UPDATE tickets SET title = $2, status = $3, priority = $4, assignee = $5, labels = $6, \
                      folded = $12, folded_assignee = $13 WHERE id = $1 \
                      AND ((title, status, priority, assignee, labels) = ($7, $8, $9, $10, $11) \
                      OR (title, status, priority, assignee, labels) = ($2, $3, $4, $5, $6))";

pub async fn change(changes: Changes, context: Context<Database>) -> Result<Changes, ToolError> {
    let all = &changes.changes;
    if all.len() > MAX_CHANGES {
        return Err(ToolError::new(format!("Change at most {MAX_CHANGES} tickets at once. Nothing was changed.")));
    }
    let mut errors = Vec::new();
    for (at, change) in all.iter().enumerate() {
        let of_change = problems(&change.after).into_iter();
        errors.extend(of_change.map(|(field, problem)| (format!("changes[{at}].after.{field}"), problem)));
    }
    if !errors.is_empty() {
        return Err(ToolError::fields(errors));
    }
    let database = &*lease(&context).await?;
    // Tickets that already have the new values are skipped. This makes the call idempotent, and keeps a later undo from
    // reverting what someone else did.
    let mut made = Vec::new();
    for change in all {
        let now = super::ticket(database, change.id).await?.fields;
        let after = changes.result_of(change, &now);
        if after != now {
            let before = if changes.is_undo { now } else { change.before.clone() };
            made.push(Change { id: change.id, before, after });
        }
    }
    let Some(Change { id, before, .. }) = first_refused(database, &made).await.map_err(explain_lock)? else {
        return Ok(Changes { changes: made, is_undo: changes.is_undo });
    };
    let differences = super::ticket(database, *id).await?.fields.differences(before);
    Err(ToolError::new(format!("Someone else changed #{id} first: {differences}. Nothing was changed.")))
}

/// Applies all the changes in one transaction and returns `None`, or applies none and returns the first that conflicts.
async fn first_refused<'a>(database: &Database, changes: &'a [Change]) -> sqlx::Result<Option<&'a Change>> {
    // Rows are locked in the order of their ids, so that two calls cannot deadlock.
    let mut changes = Vec::from_iter(changes);
    changes.sort_by_key(|change| change.id);
    on_pool!(database, |pool| {
        let mut transaction = pool.begin().await?;
        if matches!(database.pool, SqlPool::Postgres(_)) {
            // A frozen replica may hold a row lock. SQLite times out without being told to.
            sqlx::query("SET LOCAL lock_timeout = '2s'").execute(&mut *transaction).await?;
        }
        for change in changes {
            let mut update = sqlx::query(UPDATE).bind(i64::from(change.id));
            for fields in [&change.after, &change.before] {
                let (_, title, status, priority, assignee, labels) = row_of(change.id, fields);
                update = update.bind(title).bind(status).bind(priority).bind(assignee).bind(labels);
            }
            let update = update.bind(searchable(change.id, &change.after)).bind(fold(&change.after.assignee));
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                transaction.rollback().await?;
                return Ok(Some(change));
            }
        }
        transaction.commit().await?;
    });
    Ok(None)
}

fn explain_lock(error: sqlx::Error) -> ToolError {
    // PostgreSQL's `lock_not_available`, and SQLite's `SQLITE_BUSY`.
    match error.as_database_error().and_then(|error| error.code()).as_deref() {
        Some("55P03" | "5") => ToolError::new("Another change is still under way. Nothing was changed. Try again."),
        _ => error.into(),
    }
}

fn problems(fields: &Fields) -> Vec<(String, String)> {
    let is_line = |text: &str, length| {
        !text.trim().is_empty() && text.chars().count() <= length && !text.contains(char::is_control)
    };
    let mut problems = Vec::new();
    if !is_line(&fields.title, MAX_TITLE_LENGTH) {
        problems.push(("title".into(), format!("Enter one line of up to {MAX_TITLE_LENGTH} characters")));
    }
    if !fields.assignee.is_empty() && !PEOPLE.contains(&&*fields.assignee) {
        problems.push(("assignee".into(), "Choose one of the team, or nobody".into()));
    }
    if fields.labels.len() > MAX_LABELS {
        problems.push(("labels".into(), format!("Keep at most {MAX_LABELS} labels")));
    }
    for (at, label) in fields.labels.iter().enumerate().take(MAX_LABELS) {
        if !is_line(label, MAX_LABEL_LENGTH) {
            let problem = format!("Label {} must be one line of up to {MAX_LABEL_LENGTH} characters", at + 1);
            problems.push((format!("labels[{at}]"), problem));
        }
    }
    problems
}
