//! All tickets as a CSV file.

use jiff::Timestamp;
use mcp_widget_server::protocol::spreadsheet::is_formula;
use mcp_widget_server::protocol::{ContentBlock, DownloadPart, DownloadStep};
use mcp_widget_server::{Context, DownloadFile, Empty, Reply, ToolError};
use schemars::JsonSchema;
use serde::Deserialize;
use uuid::Uuid;
use widget_contracts::tickets::{Export, FileId, Ticket};

use super::row::{COLUMNS, Row, ticket_of};
use crate::database::{Database, builder_for, lease, on_pool};

pub const EXPORT_URI: &str = "tickets://export/{id}";
const ROWS_PER_STEP: usize = 500;
const KEPT_EXPORTS: i64 = 100;
/// The byte order mark tells Excel that the file is UTF-8.
const HEADINGS: &str = "\u{feff}Number,Title,Status,Priority,Assignee,Labels\r\n";

#[derive(Deserialize, JsonSchema)]
pub struct ExportId {
    id: String,
}

pub async fn export(_: Empty, context: Context<Database>) -> Result<Reply<Export>, ToolError> {
    let all = all_tickets(&*lease(&context).await?).await?;
    let tickets = all.len() as u32;
    let mut csv = String::from(HEADINGS);
    let mut done = 0;
    for step in all.chunks(ROWS_PER_STEP) {
        if context.is_cancelled() {
            return Err(ToolError::new("The export was cancelled."));
        }
        csv.extend(step.iter().map(line));
        done += step.len() as u32;
        context.progress_with_message(done.into(), Some(tickets.into()), format!("{done} of {tickets} tickets")).await;
    }
    let uri = EXPORT_URI.replace("{id}", &keep(&*lease(&context).await?, &csv).await?);
    let text = format!("{tickets} tickets are exported as CSV to {uri}");
    let link = ContentBlock::link(&uri, "tickets.csv");
    Ok(Reply::new(Export { uri, tickets }).text(text).attach(link))
}

pub async fn download_export(
    step: DownloadStep<FileId>,
    context: Context<Database>,
) -> Result<DownloadPart, ToolError> {
    let open = async |FileId { id: uri }| {
        let csv = stored_csv(uri.rsplit('/').next().unwrap_or_default(), &context).await?;
        Ok(DownloadFile::from_bytes("tickets.csv", "text/csv", csv))
    };
    context.state().downloads.send(step, context.caller(), open).await
}

pub async fn read_export(ExportId { id }: ExportId, context: Context<Database>) -> Result<String, ToolError> {
    stored_csv(&id, &context).await
}

async fn stored_csv(id: &str, context: &Context<Database>) -> Result<String, ToolError> {
    let gone = || ToolError::not_found("This export is no longer kept. Export the tickets again.");
    let id = Uuid::try_parse(id).map_err(|_| gone())?.to_string();
    let database = &*lease(context).await?;
    let csv: Option<String> = on_pool!(database, |pool| {
        sqlx::query_scalar("SELECT csv FROM exports WHERE id = $1").bind(id).fetch_optional(pool).await?
    });
    csv.ok_or_else(gone)
}

/// Reads all tickets in one statement, which sees one snapshot. A concurrent change is exported whole or not at all.
async fn all_tickets(database: &Database) -> sqlx::Result<Vec<Ticket>> {
    let rows: Vec<Row> = on_pool!(database, |pool| {
        let select = format!("SELECT {COLUMNS} FROM tickets ORDER BY id");
        builder_for(pool, &select).build_query_as().fetch_all(pool).await?
    });
    Ok(rows.into_iter().map(ticket_of).collect())
}

/// Stores an export, and returns its id.
async fn keep(database: &Database, csv: &str) -> sqlx::Result<String> {
    const INSERT: &str = "INSERT INTO exports (id, made_at, csv) VALUES ($1, $2, $3)";
    const DELETE: &str = "DELETE FROM exports WHERE id NOT IN (SELECT id FROM exports ORDER BY made_at DESC LIMIT $1)";
    let id = Uuid::new_v4().to_string();
    on_pool!(database, |pool| {
        sqlx::query(INSERT).bind(&id).bind(Timestamp::now().as_millisecond()).bind(csv).execute(pool).await?;
        sqlx::query(DELETE).bind(KEPT_EXPORTS).execute(pool).await?;
    });
    Ok(id)
}

fn line(Ticket { id, fields }: &Ticket) -> String {
    let labels = fields.labels.join(", ");
    let texts = [&fields.title, fields.status.name(), fields.priority.name(), &fields.assignee, &labels];
    format!("{id},{}\r\n", texts.map(quoted).join(","))
}

fn quoted(text: &str) -> String {
    format!("\"{}{}\"", if is_formula(text) { "'" } else { "" }, text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn a_spreadsheet_reads_every_text_as_text() {
        for formula in ["=1+1", " @SUM(A1)", "＝1", "\tA1", "\rA1"] {
            assert_eq!(quoted(formula), format!("\"'{formula}\""));
        }
        assert_eq!(quoted(r#"a "b", c = d"#), r#""a ""b"", c = d""#);
    }
}
