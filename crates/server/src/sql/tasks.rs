use std::time::Duration;

use super::{SqlStore, owner_id, seconds_ago};
use crate::limits::size::stored_size;
use crate::task::store_is_full;
use crate::{Identity, TaskStore, ToolError};

impl TaskStore for SqlStore {
    async fn insert(&self, key: &str, task: &str) -> Result<bool, ToolError> {
        self.insert_for(&Identity::default(), key, task).await
    }

    async fn insert_for(&self, caller: &Identity, key: &str, task: &str) -> Result<bool, ToolError> {
        const SUMS: &str = "SELECT CAST(coalesce(sum(size) FILTER (WHERE owner = $1), 0) AS BIGINT), \
                            CAST(coalesce(sum(size), 0) AS BIGINT) FROM mcp_widget_tasks";
        const INSERT: &str = "INSERT INTO mcp_widget_tasks (id, owner, size, inserted_at, task) \
                              VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
        let size = stored_size(task.len()) as i64;
        if !self.has_room(SUMS, caller, size, self.task_capacity).await? {
            return self.get(key).await?.map(|_| false).ok_or_else(store_is_full);
        }
        let inserted = on_pool!(self, |pool| {
            let insert = sqlx::query(INSERT).bind(key).bind(owner_id(caller)).bind(size);
            insert.bind(seconds_ago(Duration::ZERO)).bind(task).execute(pool).await?.rows_affected()
        });
        Ok(inserted == 1)
    }

    async fn get(&self, key: &str) -> Result<Option<String>, ToolError> {
        const SELECT: &str = "SELECT task FROM mcp_widget_tasks WHERE id = $1";
        Ok(on_pool!(self, |pool| sqlx::query_scalar(SELECT).bind(key).fetch_optional(pool).await?))
    }

    async fn replace(&self, key: &str, old: &str, new: &str) -> Result<bool, ToolError> {
        const UPDATE: &str = "UPDATE mcp_widget_tasks SET task = $3, size = $4 WHERE id = $1 AND task = $2";
        let replaced = on_pool!(self, |pool| {
            let update = sqlx::query(UPDATE).bind(key).bind(old).bind(new).bind(stored_size(new.len()) as i64);
            update.execute(pool).await?.rows_affected()
        });
        Ok(replaced == 1)
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        const DELETE: &str = "DELETE FROM mcp_widget_tasks WHERE inserted_at < $1";
        Ok(on_pool!(self, |pool| sqlx::query(DELETE).bind(seconds_ago(age)).execute(pool).await.map(drop))?)
    }
}
