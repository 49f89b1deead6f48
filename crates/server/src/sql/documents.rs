//! Documents and their logs. The log's primary key puts the edits of all replicas in one order.

use std::time::Duration;

use super::{SqlStore, owner_id, seconds_ago};
use crate::Identity;
use crate::limits::owner::Owner;
use crate::limits::size::stored_size;
use crate::util::hash::short_hash;

/// A document's time of last use is updated at most this often.
const USE_RESOLUTION: Duration = Duration::from_secs(3600);

/// A row of the log.
pub(crate) struct LogRow {
    pub revision: u64,
    pub entry: Option<String>,
    pub snapshot: Option<String>,
    pub base: Option<String>,
}

impl SqlStore {
    pub(crate) async fn insert_document(
        &self,
        caller: &Identity,
        kind: &str,
        id: &str,
        snapshot: &str,
        base: &str,
    ) -> sqlx::Result<()> {
        const DOCUMENT: &str = "INSERT INTO mcp_widget_documents (id, kind, login, owner, size, used_at, seen_by_model) \
                                VALUES ($1, $2, $3, $4, $5, $6, 0)";
        const ROW: &str =
            "INSERT INTO mcp_widget_document_log (document, revision, snapshot, base) VALUES ($1, 0, $2, $3)";
        let size = stored_size(snapshot.len() + base.len()) as i64;
        on_pool!(self, |pool| {
            let insert = sqlx::query(DOCUMENT).bind(id).bind(kind).bind(login_id(caller)).bind(owner_id(caller));
            insert.bind(size).bind(seconds_ago(Duration::ZERO)).execute(pool).await?;
            sqlx::query(ROW).bind(id).bind(snapshot).bind(base).execute(pool).await?;
        });
        Ok(())
    }

    /// Returns the revision that the model last saw, or `None` unless the document exists and the caller may open it.
    pub(crate) async fn open_document(
        &self,
        caller: &Identity,
        kind: &str,
        id: &str,
        max_age: Duration,
    ) -> sqlx::Result<Option<u64>> {
        const SELECT: &str = "SELECT seen_by_model, used_at FROM mcp_widget_documents \
                              WHERE id = $1 AND kind = $2 AND (login IS NULL OR login = $3) AND used_at >= $4";
        const TOUCH: &str = "UPDATE mcp_widget_documents SET used_at = $2 WHERE id = $1";
        let found: Option<(i64, i64)> = on_pool!(self, |pool| {
            let select = sqlx::query_as(SELECT).bind(id).bind(kind).bind(login_id(caller));
            select.bind(seconds_ago(max_age)).fetch_optional(pool).await?
        });
        let Some((seen_by_model, used_at)) = found else { return Ok(None) };
        if used_at < seconds_ago(USE_RESOLUTION.min(max_age / 10)) {
            let now = seconds_ago(Duration::ZERO);
            on_pool!(self, |pool| sqlx::query(TOUCH).bind(id).bind(now).execute(pool).await.map(drop))?;
        }
        Ok(Some(seen_by_model as u64))
    }

    pub(crate) async fn remove_unused_documents(&self, kind: &str, max_age: Duration) -> sqlx::Result<()> {
        const DELETE: &str = "DELETE FROM mcp_widget_documents WHERE kind = $1 AND used_at < $2";
        on_pool!(self, |pool| sqlx::query(DELETE).bind(kind).bind(seconds_ago(max_age)).execute(pool).await.map(drop))
    }

    /// Returns how many bytes the caller may add. If `id` is an existing document, its creator's usage is counted.
    pub(crate) async fn room_for_documents(&self, caller: &Identity, id: &str) -> sqlx::Result<u64> {
        const SUMS: &str = "SELECT CAST(coalesce(sum(size) FILTER (WHERE owner = \
                            coalesce((SELECT owner FROM mcp_widget_documents WHERE id = $2), $1)), 0) AS BIGINT), \
                            CAST(coalesce(sum(size), 0) AS BIGINT) FROM mcp_widget_documents";
        let (own, all): (i64, i64) =
            on_pool!(self, |pool| sqlx::query_as(SUMS).bind(owner_id(caller)).bind(id).fetch_one(pool).await?);
        Ok(Owner::of(caller).share(self.document_capacity, (all - own) as u64).saturating_sub(own as u64))
    }

    pub(crate) async fn note_seen_by_model(&self, id: &str, revision: u64) -> sqlx::Result<()> {
        const UPDATE: &str = "UPDATE mcp_widget_documents SET seen_by_model = $2 WHERE id = $1 AND seen_by_model < $2";
        on_pool!(self, |pool| sqlx::query(UPDATE).bind(id).bind(revision as i64).execute(pool).await.map(drop))
    }

    /// Reads the log in one statement, so that another replica's compaction cannot come between two rows.
    pub(crate) async fn whole_log(&self, id: &str) -> sqlx::Result<Vec<LogRow>> {
        const SELECT: &str =
            "SELECT revision, entry, snapshot, base FROM mcp_widget_document_log WHERE document = $1 ORDER BY revision";
        let rows: Vec<(i64, _, _, _)> = on_pool!(self, |pool| sqlx::query_as(SELECT).bind(id).fetch_all(pool).await?);
        let row = |(revision, entry, snapshot, base)| LogRow { revision: revision as u64, entry, snapshot, base };
        Ok(rows.into_iter().map(row).collect())
    }

    /// Returns the entries after `revision`, or `None` if the log does not contain that revision.
    pub(crate) async fn entries_after(&self, id: &str, revision: u64) -> sqlx::Result<Option<Vec<String>>> {
        const SELECT: &str = "SELECT revision, CASE WHEN revision > $2 THEN entry END FROM mcp_widget_document_log \
                              WHERE document = $1 AND revision >= $2 ORDER BY revision";
        let revision = revision as i64;
        let rows: Vec<(i64, Option<String>)> =
            on_pool!(self, |pool| sqlx::query_as(SELECT).bind(id).bind(revision).fetch_all(pool).await?);
        let is_continuous = rows.first().is_some_and(|(first, _)| *first == revision);
        Ok(is_continuous.then(|| rows.into_iter().filter_map(|(_, entry)| entry).collect()))
    }

    /// Returns whether the entry was added. It is not added if another replica added one first.
    pub(crate) async fn append_entry(
        &self,
        id: &str,
        revision: u64,
        entry: &str,
        snapshot: Option<&str>,
    ) -> sqlx::Result<bool> {
        // The primary key alone would let a replica that is far behind reuse a revision that compaction has deleted.
        const INSERT: &str = "INSERT INTO mcp_widget_document_log (document, revision, entry, snapshot) SELECT $1, $2, $3, $4 \
                              WHERE (SELECT max(revision) FROM mcp_widget_document_log WHERE document = $1) = $2 - 1 \
                              ON CONFLICT DO NOTHING";
        let inserted = on_pool!(self, |pool| {
            let insert = sqlx::query(INSERT).bind(id).bind(revision as i64).bind(entry).bind(snapshot);
            insert.execute(pool).await?.rows_affected()
        });
        Ok(inserted == 1)
    }

    /// Stores a snapshot, and then drops those before the revision `keep_from`, except the pinned one.
    pub(crate) async fn put_snapshot(
        &self,
        id: &str,
        revision: u64,
        snapshot: &str,
        keep_from: u64,
    ) -> sqlx::Result<()> {
        const PUT: &str = "UPDATE mcp_widget_document_log SET snapshot = $3 WHERE document = $1 AND revision = $2";
        const DROP: &str = "UPDATE mcp_widget_document_log SET snapshot = NULL \
                            WHERE document = $1 AND revision < $2 AND snapshot IS NOT NULL \
                            AND revision NOT IN (SELECT coalesce(pinned, -1) FROM mcp_widget_documents WHERE id = $1)";
        on_pool!(self, |pool| {
            sqlx::query(PUT).bind(id).bind(revision as i64).bind(snapshot).execute(pool).await?;
            sqlx::query(DROP).bind(id).bind(keep_from as i64).execute(pool).await?;
        });
        Ok(())
    }

    /// Keeps a snapshot that a view is receiving in parts, while edits bring newer ones.
    pub(crate) async fn pin_snapshot(&self, id: &str, revision: u64) -> sqlx::Result<()> {
        const UPDATE: &str = "UPDATE mcp_widget_documents SET pinned = $2 WHERE id = $1";
        on_pool!(self, |pool| sqlx::query(UPDATE).bind(id).bind(revision as i64).execute(pool).await.map(drop))
    }

    /// Makes `revision` the first row of the log. A snapshot must have been stored at it or after it.
    pub(crate) async fn put_base(&self, id: &str, revision: u64, base: &str) -> sqlx::Result<()> {
        const PUT: &str = "UPDATE mcp_widget_document_log SET base = $3 WHERE document = $1 AND revision = $2";
        const DROP: &str = "DELETE FROM mcp_widget_document_log WHERE document = $1 AND revision < $2";
        on_pool!(self, |pool| {
            sqlx::query(PUT).bind(id).bind(revision as i64).bind(base).execute(pool).await?;
            sqlx::query(DROP).bind(id).bind(revision as i64).execute(pool).await?;
        });
        Ok(())
    }

    /// Sets the size that the document is charged against its creator's share.
    pub(crate) async fn put_document_size(&self, id: &str, bytes: usize) -> sqlx::Result<()> {
        const UPDATE: &str = "UPDATE mcp_widget_documents SET size = $2 WHERE id = $1 AND size <> $2";
        let size = stored_size(bytes) as i64;
        on_pool!(self, |pool| sqlx::query(UPDATE).bind(id).bind(size).execute(pool).await.map(drop))
    }

    /// Up to `length` characters of a snapshot, if it is still stored.
    pub(crate) async fn snapshot_part(
        &self,
        id: &str,
        revision: u64,
        offset: u32,
        length: usize,
    ) -> sqlx::Result<Option<String>> {
        const SELECT: &str = "SELECT substr(snapshot, $3, $4) FROM mcp_widget_document_log \
                              WHERE document = $1 AND revision = $2 AND snapshot IS NOT NULL";
        let start = i32::try_from(offset.saturating_add(1)).unwrap_or(i32::MAX);
        let length = i32::try_from(length).unwrap_or(i32::MAX);
        on_pool!(self, |pool| {
            sqlx::query_scalar(SELECT)
                .bind(id)
                .bind(revision as i64)
                .bind(start)
                .bind(length)
                .fetch_optional(pool)
                .await
        })
    }
}

/// Returns a hash of the subject, so that the database holds no user names.
fn login_id(caller: &Identity) -> Option<String> {
    caller.subject().map(short_hash)
}
