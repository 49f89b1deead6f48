//! The row of totals under a table.

use super::cells::{Shown, write_text};
use super::heading::Heading;
use super::totals::Totals;
use crate::components::parts::*;

/// What a column has under it.
#[derive(Clone, Copy)]
pub(super) enum Footer {
    Text(Text),
    /// With the function that adds up, so that a widget without sums does not carry it.
    Sum(fn(Shown<'_>, &mut dyn Iterator<Item = u32>) -> String),
}

pub(super) fn sum_of_numbers(shown: Shown<'_>, rows: &mut dyn Iterator<Item = u32>) -> String {
    let numbers = shown.column.number_slices();
    let mut totals = Totals::NONE;
    rows.for_each(|row| totals.add(row, numbers));
    let [sum, ..] = totals.statistics();
    shown.writer.shown(shown.column, shown.format, sum.to_cell())
}

/// `texts` has one for each column, hidden ones too.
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
