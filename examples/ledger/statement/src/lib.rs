//! Reads a German bank's statement from an `.xlsx` file. Its messages are for the ledger's user, and so are German.

mod header;
mod sheet;
mod values;

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use header::Header;
use mcp_widget_job::{Buffer, Job, JobContext, JobError};
use mcp_widget_protocol::Decimal;
use serde::{Deserialize, Serialize};
use sheet::{Row, Rows};

const MAX_LINES: usize = 50_000;
/// A title, the account and its balance may stand above the header.
const MAX_ROWS_ABOVE_HEADER: usize = 50;
const BALANCES: &[&str] = &[
    "saldo",
    "anfangssaldo",
    "endsaldo",
    "schlusssaldo",
    "alter saldo",
    "neuer saldo",
    "kontostand",
    "alter kontostand",
    "neuer kontostand",
];
const SUMS: &[&str] = &["summe", "zwischensumme", "gesamtsumme"];

/// One payment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The booking date, as `YYYY-MM-DD`.
    pub day: String,
    /// What the payment was for.
    pub purpose: String,
    /// The amount in euros. It is negative for money that leaves the account.
    pub amount: Decimal,
}

/// Reads the first sheet that has a header with a date, a purpose and an amount.
pub struct ReadStatement;

impl Job for ReadStatement {
    const NAME: &str = "read_statement";
    type Input = Buffer;
    type Output = Vec<Line>;

    async fn run(file: Buffer, job: JobContext) -> Result<Vec<Line>, JobError> {
        let mut workbook = Xlsx::new(Cursor::new(file)).map_err(sheet::unreadable)?;
        for name in workbook.sheet_names() {
            // A sheet that holds only a chart has no cells.
            let Ok(cells) = workbook.worksheet_cells_reader(&name) else { continue };
            let mut rows = Rows::new(cells);
            if let Some(header) = find_header(&mut rows)? {
                return read_lines(rows, &header, &job).await;
            }
        }
        Err(JobError::new("Es gibt keine Kopfzeile mit den Spalten Buchungstag, Verwendungszweck und Betrag."))
    }
}

fn find_header(rows: &mut Rows<'_>) -> Result<Option<Header>, JobError> {
    for _ in 0..=MAX_ROWS_ABOVE_HEADER {
        let Some(row) = rows.next()? else { break };
        if let Some(header) = Header::in_row(&row)? {
            return Ok(Some(header));
        }
    }
    Ok(None)
}

async fn read_lines(mut rows: Rows<'_>, header: &Header, job: &JobContext) -> Result<Vec<Line>, JobError> {
    let mut lines = Vec::new();
    while let Some(row) = rows.next()? {
        job.checkpoint(rows.share_before(&row)).await;
        // A printed statement repeats its header on each page.
        if is_summary(&row, header) || Header::in_row(&row)?.is_some() {
            continue;
        }
        if lines.len() == MAX_LINES {
            return Err(JobError::new("Der Auszug hat mehr als 50.000 Buchungen. Teilen Sie ihn auf."));
        }
        lines.push(header.read(&row)?);
    }
    if lines.is_empty() {
        return Err(JobError::new("Unter der Kopfzeile stehen keine Buchungen."));
    }
    Ok(lines)
}

/// Detects rows such as "Endsaldo am 31.12.2026", which have an amount but are not payments. Only a whole label counts,
/// since a payment's purpose may contain these words.
fn is_summary(row: &Row<'_>, header: &Header) -> bool {
    row.texts().any(|(_, text)| {
        let text = text.to_lowercase();
        let words = text.split([' ', ':']).filter(|word| !word.is_empty());
        let label = words.take_while(|word| !matches!(*word, "am" | "per" | "vom")).collect::<Vec<_>>().join(" ");
        BALANCES.contains(&&*label) || (SUMS.contains(&&*label) && !header.has_day(row))
    })
}
