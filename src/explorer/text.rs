//! Formats a query's result as text for the model.

use widget_contracts::explorer::{Cells, Entry, QueryResult, compact};

const LISTED_ROWS: usize = 20;
/// Shortened rows are added until the rows have this many bytes.
const LISTED_BYTES: usize = 2_000;
/// The number of characters that the text cells of one shortened row share.
const SHORTENED_ROW_CHARACTERS: usize = 400;
const LEAST_CELL_CHARACTERS: usize = 16;

/// Lists up to `LISTED_ROWS` rows, starting with those of the first page in full. Long rows leave that page short or
/// empty, so shortened rows of the `second` page follow.
pub fn describe(result: &QueryResult, second: &[Cells]) -> String {
    let mut rows: Vec<_> = lines(&result.first, usize::MAX).take(LISTED_ROWS).collect();
    let cell_limit = (SHORTENED_ROW_CHARACTERS / result.names.len()).max(LEAST_CELL_CHARACTERS);
    for row in lines(second, cell_limit).take(LISTED_ROWS - rows.len()) {
        if rows.iter().map(String::len).sum::<usize>() >= LISTED_BYTES {
            break;
        }
        rows.push(row);
    }

    let mut text = format!("Rows: {}.", result.row_count);
    if result.is_cut {
        text += " The query has more, which are left out. Narrow it, or aggregate in SQL.";
    }
    if rows.len() < result.row_count as usize {
        text += &format!(" The first {}:", rows.len());
    }
    text += "\n\n";
    text += &line(result.names.iter().cloned());
    text += &line(result.names.iter().map(|_| "---".into()));
    text.extend(rows);
    text
}

fn lines(page: &[Cells], cell_limit: usize) -> impl Iterator<Item = String> {
    let rows = page.first().map_or(0, |cells| cells.values.len());
    (0..rows).map(move |row| line(page.iter().map(|cells| cell(cells.get(row), cell_limit))))
}

fn cell(entry: Entry<'_>, limit: usize) -> String {
    match entry {
        Entry::Null => "NULL".into(),
        Entry::Number(number) => compact(number).to_string(),
        Entry::Numeral(numeral) => numeral.into(),
        Entry::Text(text) => match text.char_indices().nth(limit) {
            Some((end, _)) => format!("{}… ({} characters)", &text[..end], text.chars().count()),
            None => text.into(),
        },
    }
}

/// One row of a Markdown table.
fn line(cells: impl Iterator<Item = String>) -> String {
    let escaped =
        cells.map(|cell| cell.replace('\\', r"\\").replace('|', r"\|").replace('\r', r"\r").replace('\n', r"\n"));
    format!("| {} |\n", escaped.collect::<Vec<_>>().join(" | "))
}
