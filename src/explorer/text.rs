//! A result as the model reads it.

use widget_contracts::explorer::{Cells, QueryResult, compact};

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
    text.extend((0..listed).map(|row| line(result.first.iter().map(|cells| cell(cells, row)))));
    text
}

fn cell(cells: &Cells, row: usize) -> String {
    let value = cells.values[row];
    cells.text(value).map(Into::into).or(value.map(|number| compact(number).to_string())).unwrap_or("NULL".into())
}

/// One row of a Markdown table.
fn line(cells: impl Iterator<Item = String>) -> String {
    let escaped = cells.map(|cell| cell.replace('\\', r"\\").replace('|', r"\|").replace(['\r', '\n'], " "));
    format!("| {} |\n", escaped.collect::<Vec<_>>().join(" | "))
}
