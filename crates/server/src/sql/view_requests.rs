//! The server's requests to a view. They pass through the database, since the view may wait on another replica.

use std::time::Duration;

use mcp_widget_protocol::document_sync::{Answer, Request};

use super::{SqlStore, seconds_ago};

/// A request that is older has been left behind by a server that has stopped.
const MAX_AGE: Duration = Duration::from_secs(30);

impl SqlStore {
    pub(crate) async fn insert_view_request(&self, document: &str, request: &Request) -> sqlx::Result<()> {
        const INSERT: &str = "INSERT INTO mcp_widget_view_requests (id, document, name, input, asked_at, deliveries) \
                              VALUES ($1, $2, $3, $4, $5, 0)";
        on_pool!(self, |pool| {
            let insert = sqlx::query(INSERT).bind(&request.id).bind(document).bind(&request.name).bind(&request.input);
            insert.bind(seconds_ago(Duration::ZERO)).execute(pool).await.map(drop)
        })
    }

    /// Returns the requests that have no answer yet.
    pub(crate) async fn open_view_requests(&self, document: &str) -> sqlx::Result<Vec<Request>> {
        const SELECT: &str = "SELECT id, name, input FROM mcp_widget_view_requests \
                              WHERE document = $1 AND asked_at >= $2 AND outcome IS NULL ORDER BY asked_at";
        let rows: Vec<(_, _, _)> = on_pool!(self, |pool| sqlx::query_as(SELECT)
            .bind(document)
            .bind(seconds_ago(MAX_AGE))
            .fetch_all(pool)
            .await?);
        Ok(rows.into_iter().map(|(id, name, input)| Request { id, name, input }).collect())
    }

    pub(crate) async fn note_delivery(&self, id: &str) -> sqlx::Result<()> {
        const UPDATE: &str = "UPDATE mcp_widget_view_requests SET deliveries = deliveries + 1 WHERE id = $1";
        on_pool!(self, |pool| sqlx::query(UPDATE).bind(id).execute(pool).await.map(drop))
    }

    /// Stores an answer, unless the request already has one.
    pub(crate) async fn put_answer(&self, document: &str, answer: &Answer) -> sqlx::Result<()> {
        const UPDATE: &str =
            "UPDATE mcp_widget_view_requests SET outcome = $3 WHERE id = $1 AND document = $2 AND outcome IS NULL";
        on_pool!(self, |pool| {
            sqlx::query(UPDATE).bind(&answer.id).bind(document).bind(&answer.outcome).execute(pool).await.map(drop)
        })
    }

    /// Whether any view has been given the request, and its answer if there is one.
    pub(crate) async fn view_request_state(&self, id: &str) -> sqlx::Result<(bool, Option<String>)> {
        const SELECT: &str = "SELECT deliveries, outcome FROM mcp_widget_view_requests WHERE id = $1";
        let row: Option<(i64, _)> = on_pool!(self, |pool| sqlx::query_as(SELECT).bind(id).fetch_optional(pool).await?);
        let (deliveries, outcome) = row.unwrap_or_default();
        Ok((deliveries > 0, outcome))
    }

    /// Removes a request, and also any that a stopped server left behind.
    pub(crate) async fn remove_view_request(&self, id: &str) -> sqlx::Result<()> {
        const DELETE: &str = "DELETE FROM mcp_widget_view_requests WHERE id = $1 OR asked_at < $2";
        on_pool!(self, |pool| sqlx::query(DELETE).bind(id).bind(seconds_ago(MAX_AGE)).execute(pool).await.map(drop))
    }
}
