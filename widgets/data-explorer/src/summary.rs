//! The screen in words.

use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::groups::Groups;
use crate::view::{GROUPS, ROWS, View};

const LISTED_ROWS: usize = 10;
const MAX_LISTED_CHARACTERS: usize = 4000;

/// For the model.
pub fn describe(view: &View, rows: TableState, groups: Groups) -> String {
    let mut text = format!("The data explorer shows {} of {} rows", rows.rows.read().len(), rows.data.read().len());
    if !view.filter.trim().is_empty() {
        text += &format!(", filtered by `{}`", view.filter.trim());
    }
    let table = if view.tab == ROWS { rows } else { groups.table };
    match view.tab {
        ROWS => {}
        GROUPS => text += &format!(", in {} groups ({})", table.rows.read().len(), groups.caption()),
        _ => text += &format!(", as a chart of the {}", groups.caption()),
    }
    let (data, shown) = (table.data.read(), table.rows.read());
    if let Some((sort, column)) = table.sort.get().and_then(|sort| Some((sort, data.columns().get(sort.column)?))) {
        text += &format!(", sorted by {} {}", column.name(), if sort.descending { "descending" } else { "ascending" });
    }
    let first = data.to_csv(&shown[..shown.len().min(LISTED_ROWS)]);
    let first = first.trim_start_matches('\u{feff}').chars().filter(|&character| character != '\r');
    text + ". They begin:\n" + &first.take(MAX_LISTED_CHARACTERS).collect::<String>()
}

/// A placeholder that teaches the language of the filter.
pub fn example_filter(data: &Dataset) -> String {
    match data.columns().iter().find(|column| column.is_numeric()) {
        Some(column) => format!("Filter, such as {} > 3", column.name()),
        None => "Filter".into(),
    }
}
