//! Files on tickets.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use jiff::Timestamp;
use mcp_widget_server::protocol::{UploadReceipt, UploadStep};
use mcp_widget_server::{Context, ToolError, UploadStore, UploadedFile, Uploads};
use uuid::Uuid;
use widget_contracts::tickets::{Attachment, MAX_ATTACHMENT_BYTES, Piece, PieceId, TicketId};

use crate::database::{Database, on_pool};

/// Its base64 fits the payload budget, and has no padding.
const PIECE_BYTES: i32 = 90_000;

pub async fn attach(
    step: UploadStep<TicketId>,
    context: Context<Database>,
) -> Result<UploadReceipt<Attachment>, ToolError> {
    let database = context.state();
    super::ticket(database, step.target.id).await?;
    let uploads = Uploads::new(database.clone(), MAX_ATTACHMENT_BYTES);
    uploads.receive(step, context.caller(), |ticket, file| store(database, ticket.id, file)).await
}

async fn store(database: &Database, ticket: u32, file: UploadedFile) -> Result<Attachment, ToolError> {
    const INSERT: &str =
        "INSERT INTO attachments (id, ticket, name, mime_type, size, contents) VALUES ($1, $2, $3, $4, $5, $6)";
    let UploadedFile { name, mime_type, bytes, .. } = file;
    let (id, size) = (Uuid::new_v4().to_string(), bytes.len() as u32);
    on_pool!(database, |pool| {
        let insert = sqlx::query(INSERT).bind(&id).bind(i64::from(ticket)).bind(&name).bind(&mime_type);
        insert.bind(i64::from(size)).bind(bytes).execute(pool).await?;
    });
    Ok(Attachment { id, name, mime_type, size })
}

pub(super) async fn list(database: &Database, ticket: u32) -> sqlx::Result<Vec<Attachment>> {
    const SELECT: &str = "SELECT id, name, mime_type, size FROM attachments WHERE ticket = $1 ORDER BY name, id";
    let rows: Vec<(_, _, _, i64)> =
        on_pool!(database, |pool| sqlx::query_as(SELECT).bind(i64::from(ticket)).fetch_all(pool).await?);
    Ok(rows
        .into_iter()
        .map(|(id, name, mime_type, size)| Attachment { id, name, mime_type, size: size as u32 })
        .collect())
}

pub async fn read(PieceId { id, index }: PieceId, context: Context<Database>) -> Result<Piece, ToolError> {
    const SELECT: &str = "SELECT substr(contents, $2, $3), size FROM attachments WHERE id = $1";
    let start = i32::from(index).saturating_mul(PIECE_BYTES).min(MAX_ATTACHMENT_BYTES as i32);
    // Of an empty file, SQLite gives null.
    let row: Option<(Option<Vec<u8>>, i64)> = on_pool!(context.state(), |pool| {
        sqlx::query_as(SELECT).bind(&id).bind(start + 1).bind(PIECE_BYTES).fetch_optional(pool).await?
    });
    let (bytes, size) = row.ok_or_else(|| ToolError::fields([("id", "There is no such attachment")]))?;
    Ok(Piece {
        base64: BASE64_STANDARD.encode(bytes.unwrap_or_default()),
        is_last: i64::from(start + PIECE_BYTES) >= size,
    })
}

impl UploadStore for Database {
    async fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        const INSERT: &str = "INSERT INTO upload_parts (upload, part, put_at, contents) VALUES ($1, $2, $3, $4) \
                              ON CONFLICT (upload, part) DO UPDATE SET put_at = $3, contents = $4";
        on_pool!(self, |pool| {
            let insert = sqlx::query(INSERT).bind(upload).bind(i64::from(index)).bind(Timestamp::now().as_second());
            insert.bind(bytes).execute(pool).await?;
        });
        Ok(())
    }

    async fn take(&self, upload: &str) -> Result<Vec<(u32, Vec<u8>)>, ToolError> {
        const DELETE: &str = "DELETE FROM upload_parts WHERE upload = $1 RETURNING part, contents";
        let parts: Vec<(i64, _)> = on_pool!(self, |pool| sqlx::query_as(DELETE).bind(upload).fetch_all(pool).await?);
        Ok(parts.into_iter().map(|(index, bytes)| (index as u32, bytes)).collect())
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        const DELETE: &str = "DELETE FROM upload_parts WHERE put_at < $1";
        let oldest = (Timestamp::now() - age).as_second();
        on_pool!(self, |pool| sqlx::query(DELETE).bind(oldest).execute(pool).await.map(drop))?;
        Ok(())
    }
}
