//! The row of totals under a table.

use super::cells::write_text;
use super::heading::Heading;
use crate::components::parts::*;

/// Creates the footer. `texts` has an entry for each column, including hidden ones.
pub(super) fn footer(
    headings: Cached<Vec<Heading>>,
    texts: Cached<Vec<String>>,
    count: Cached<usize>,
    selectable: bool,
) -> El {
    let total = move |heading: &Heading| {
        let column = heading.column;
        let write = move |cell: &El| write_text(cell, texts.read().get(column).map_or("", String::as_str));
        heading.cell("mw-table-total", "gridcell").bind(write)
    };
    div("mw-table-footer")
        .role("row")
        .bind_attr("aria-rowindex", move || Some((count.get() + 2).to_string()))
        .children(selectable.then(|| el("div").role("gridcell")))
        .child(el("div").redraw(move |cells| cells.children(headings.read().iter().map(total))))
}
