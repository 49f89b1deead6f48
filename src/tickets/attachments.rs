//! Files on tickets.

use mcp_widget_server::protocol::{DownloadPart, DownloadStep, UploadReceipt, UploadStep};
use mcp_widget_server::{Context, DownloadFile, ToolError, UploadedFile, Uploads};
use uuid::Uuid;
use widget_contracts::tickets::{Attachment, FileId, MAX_ATTACHMENT_BYTES, TicketId};

use crate::database::{Database, lease, on_pool};

pub async fn attach(
    step: UploadStep<TicketId>,
    context: Context<Database>,
) -> Result<UploadReceipt<Attachment>, ToolError> {
    let database = &*lease(&context).await?;
    super::ticket(database, step.target.id).await?;
    let uploads = Uploads::new(database.store.clone(), MAX_ATTACHMENT_BYTES);
    uploads.receive(step, context.caller(), |ticket, file| store(database, ticket.id, file)).await
}

async fn store(database: &Database, ticket: u32, file: UploadedFile) -> Result<Attachment, ToolError> {
    const INSERT: &str =
        "INSERT INTO attachments (id, ticket, name, mime_type, size, contents) VALUES ($1, $2, $3, $4, $5, $6)";
    let UploadedFile { name, mime_type, bytes, .. } = file;
    let id = Uuid::new_v4().to_string();
    let size = bytes.len() as u32;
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

pub async fn read(step: DownloadStep<FileId>, context: Context<Database>) -> Result<DownloadPart, ToolError> {
    const SELECT: &str = "SELECT name, mime_type, contents FROM attachments WHERE id = $1";
    let open = async |FileId { id }| {
        let database = &*lease(&context).await?;
        let row: Option<(String, String, Vec<u8>)> =
            on_pool!(database, |pool| sqlx::query_as(SELECT).bind(&id).fetch_optional(pool).await?);
        let (name, mime_type, bytes) = row.ok_or_else(|| ToolError::not_found("There is no such attachment."))?;
        Ok(DownloadFile::from_bytes(name, mime_type, bytes))
    };
    context.state().downloads.send(step, context.caller(), open).await
}
