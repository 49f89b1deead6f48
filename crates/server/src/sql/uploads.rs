use std::time::Duration;

use super::{SqlStore, owner_id, seconds_ago};
use crate::limits::size::stored_size;
use crate::transfer::upload::store_is_full;
use crate::{Identity, ToolError, UploadStore};

impl UploadStore for SqlStore {
    async fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        self.put_for(&Identity::default(), upload, index, bytes).await
    }

    async fn put_for(&self, caller: &Identity, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        const SUMS: &str = "SELECT CAST(coalesce(sum(size) FILTER (WHERE owner = $1), 0) AS BIGINT), \
                            CAST(coalesce(sum(size), 0) AS BIGINT) FROM mcp_widget_upload_parts";
        const INSERT: &str = "INSERT INTO mcp_widget_upload_parts (upload, part, owner, size, put_at, contents) \
                              VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (upload, part) \
                              DO UPDATE SET owner = $3, size = $4, put_at = $5, contents = $6";
        let size = stored_size(bytes.len()) as i64;
        if !self.has_room(SUMS, caller, size, self.upload_capacity).await? {
            // A resent part replaces the first copy, so it needs no extra room.
            self.get(upload, index).await?.filter(|first| first.len() >= bytes.len()).ok_or_else(store_is_full)?;
        }
        on_pool!(self, |pool| {
            let insert = sqlx::query(INSERT).bind(upload).bind(i64::from(index)).bind(owner_id(caller)).bind(size);
            insert.bind(seconds_ago(Duration::ZERO)).bind(bytes).execute(pool).await?;
        });
        Ok(())
    }

    async fn get(&self, upload: &str, index: u32) -> Result<Option<Vec<u8>>, ToolError> {
        const SELECT: &str = "SELECT contents FROM mcp_widget_upload_parts WHERE upload = $1 AND part = $2";
        let index = i64::from(index);
        Ok(on_pool!(self, |pool| sqlx::query_scalar(SELECT).bind(upload).bind(index).fetch_optional(pool).await?))
    }

    async fn take(&self, upload: &str) -> Result<Vec<(u32, Vec<u8>)>, ToolError> {
        const DELETE: &str = "DELETE FROM mcp_widget_upload_parts WHERE upload = $1 RETURNING part, contents";
        let parts: Vec<(i64, _)> = on_pool!(self, |pool| sqlx::query_as(DELETE).bind(upload).fetch_all(pool).await?);
        Ok(parts.into_iter().map(|(index, bytes)| (index as u32, bytes)).collect())
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        const DELETE: &str = "DELETE FROM mcp_widget_upload_parts WHERE upload IN \
                              (SELECT upload FROM mcp_widget_upload_parts GROUP BY upload HAVING max(put_at) < $1)";
        Ok(on_pool!(self, |pool| sqlx::query(DELETE).bind(seconds_ago(age)).execute(pool).await.map(drop))?)
    }
}
