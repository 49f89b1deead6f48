//! Describes in words what the explorer shows.

use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::groups::Groups;
use crate::view::{GROUPS, ROWS, View};

const LISTED_ROWS: usize = 10;
const MAX_LISTED_CHARACTERS: usize = 4000;

/// Describes the view for the model. The model wrote the query, so all of its names and values are quoted. `is_cut`
/// means that the query has more rows than were fetched.
pub fn describe(view: &View, rows: TableState, groups: Groups, is_cut: bool) -> String {
    let mut text = format!("The data explorer shows {} of {} rows", rows.rows.read().len(), rows.data.read().len());
    if is_cut {
        text += " (the query has more rows, which were cut, and are in no filter or total)";
    }
    if !view.filter.trim().is_empty() {
        text += &format!(", filtered by {}", quoted(view.filter.trim()));
    }
    match rows.filter_problem() {
        Some(problem) if problem.is_refusal() => {
            text += &format!(" (the filter is not understood: {})", quoted(&problem.to_string()))
        }
        Some(problem) => text += &format!(" (the user is told: {})", quoted(&problem.to_string())),
        None => {}
    }
    let table = if view.tab == ROWS { rows } else { groups.table };
    match view.tab {
        ROWS => {}
        GROUPS => text += &format!(", in {} groups ({})", table.rows.read().len(), quoted(&groups.caption())),
        _ => text += &format!(", as a chart of the {}", quoted(&groups.caption())),
    }
    let data = table.data.read();
    let shown = table.rows.read();
    if let Some((sort, column)) = table.sort.get().and_then(|sort| Some((sort, data.columns().get(sort.column)?))) {
        let direction = if sort.descending { "descending" } else { "ascending" };
        text += &format!(", sorted by {} {direction}", quoted(column.name()));
    }
    if let Some(note) = (view.tab != ROWS).then(|| groups.note.get()).flatten() {
        text += &format!(" ({})", quoted(&note));
    }

    let mut listed = line(data.columns().iter().map(|column| Cell::Text(column.name())));
    listed.extend(shown.iter().take(LISTED_ROWS).map(|&row| line(data.columns().iter().map(|column| column.get(row)))));
    if let Some((end, _)) = listed.char_indices().nth(MAX_LISTED_CHARACTERS) {
        listed.replace_range(end.., "… (cut here)");
    }
    text + ". They begin:\n" + &code_block("csv", &listed)
}

/// Formats a row as CSV. Formulas are not escaped, since that changes the text and only a spreadsheet would run them.
fn line<'a>(cells: impl Iterator<Item = Cell<'a>>) -> String {
    let field = |cell| match cell {
        Cell::Text(text) if text.is_empty() || text.contains([',', '"', '\r', '\n']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        other => other.to_string(),
    };
    let fields = cells.map(field).collect::<Vec<_>>().join(",");
    if fields.is_empty() { "\"\"\n".into() } else { fields + "\n" }
}

/// Returns a placeholder for the filter field that demonstrates its syntax.
pub fn example_filter(data: &Dataset) -> String {
    match data.columns().iter().find(|column| column.is_numeric()) {
        Some(column) => format!("Filter, such as {} > 3", column.name()),
        None => "Filter".into(),
    }
}
