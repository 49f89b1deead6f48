//! What the model is told of the view.
//!
//! The model is told the name of a file that the user has picked, and nothing that is in it.

use mcp_widget::{code_block, quoted};

use super::plot::Plotted;
use super::rows::{InView, cell_at};
use super::schema::type_of;
use super::source::Table;

pub const UNREADABLE: &str = "The viewer could not read the file, and shows the user why.";
const MAX_ROWS: usize = 10;
const MAX_COLUMNS: usize = 100;

fn describe(table: &Table, details: impl FnOnce() -> String) -> String {
    let name = quoted(table.file.reader.name());
    match table.is_local {
        true => format!("The user is viewing their own file {name}, which stays on their device."),
        false => format!("The user is viewing {name}, which has {} rows. {}", table.file.row_count, details()),
    }
}

/// Returns `None` until the cells have loaded.
pub fn of_rows(table: &Table, InView { rows, columns }: &InView) -> Option<String> {
    let names: Vec<_> = columns.iter().map(|&column| table.file.columns[column].name.as_str()).collect();
    let mut lines = vec![names.join("\t")];
    for row in rows.clone().take(MAX_ROWS) {
        let texts = columns.iter().map(|&column| Some(cell_at(table, column, row)?.text.unwrap_or("null".into())));
        lines.push(texts.collect::<Option<Vec<_>>>()?.join("\t"));
    }
    let first = code_block("", &lines.join("\n"));
    Some(describe(table, || format!("Rows {} to {} are in view. They begin:\n{first}", rows.start + 1, rows.end)))
}

pub fn of_schema(table: &Table) -> String {
    let columns = &table.file.columns;
    let lines: Vec<_> = columns.iter().take(MAX_COLUMNS).map(|it| format!("{}: {}", it.name, type_of(it))).collect();
    describe(table, || {
        format!("This is its schema of {} columns:\n{}", columns.len(), code_block("", &lines.join("\n")))
    })
}

pub fn of_plot(table: &Table, Plotted { column, rows, bounds }: &Plotted) -> String {
    let name = quoted(&table.file.columns[*column].name);
    let values =
        bounds.map_or("It has no values there.".into(), |(least, most)| format!("It ranges from {least} to {most}."));
    describe(table, || format!("A plot of {name} in rows {} to {} is in view. {values}", rows.start + 1, rows.end))
}
