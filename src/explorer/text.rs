//! A result as the model reads it.

use widget_contracts::explorer::{Entry, QueryResult, compact};

const LISTED_ROWS: usize = 20;

pub fn describe(result: &QueryResult) -> String {
    let listed = result.first[0].values.len().min(LISTED_ROWS);
    let mut text = format!("Rows: {}.", result.row_count);
    if result.is_cut {
        text += " The query has more, which are left out. Narrow it, or aggregate in SQL.";
    }
    if listed < result.row_count as usize {
        text += &format!(" The first {listed}:");
    }
    text += "\n\n";
    text += &line(result.names.iter().cloned());
    text += &line(result.names.iter().map(|_| "---".into()));
    text.extend((0..listed).map(|row| line(result.first.iter().map(|cells| cell(cells.get(row))))));
    text
}

fn cell(entry: Entry<'_>) -> String {
    match entry {
        Entry::Null => "NULL".into(),
        Entry::Number(number) => compact(number).to_string(),
        Entry::Numeral(text) | Entry::Text(text) => text.into(),
    }
}

/// One row of a Markdown table.
fn line(cells: impl Iterator<Item = String>) -> String {
    let escaped =
        cells.map(|cell| cell.replace('\\', r"\\").replace('|', r"\|").replace('\r', r"\r").replace('\n', r"\n"));
    format!("| {} |\n", escaped.collect::<Vec<_>>().join(" | "))
}
