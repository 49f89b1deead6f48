//! Cells that show a value, and the widths that they need.

use super::keyed::bounds;
use super::totals::Totals;
use super::writer::Writer;
use super::{Cell, Column};
use crate::components::parts::*;

/// How many rows decide the widths of the columns, which then stay put while the user scrolls.
const MEASURED_ROWS: usize = 200;

/// A column's values as they are shown.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub column: &'a Column,
    pub format: Option<&'a str>,
    pub writer: &'a Writer,
}

impl Shown<'_> {
    pub fn write(self, cell: &El, row: u32) {
        let value = self.column.get(row);
        write_text(cell, &self.writer.shown(self.column, self.format, value));
        cell.set("data-null", (value == Cell::Null).then_some(""));
        // Text may be cut short, and a format may round.
        let may_lose = matches!(value, Cell::Text(_)) || self.format.is_some();
        cell.set("title", may_lose.then(|| self.writer.whole(self.column, value)).as_deref());
    }

    /// Returns the column's width in characters, from its first rows and its widest number.
    pub fn usual_width(self) -> usize {
        let first_rows = 0..self.column.len().min(MEASURED_ROWS) as u32;
        let sampled = first_rows.map(|row| self.length(self.column.get(row))).max().unwrap_or(0);
        let (low, high) = bounds(&self.column.numbers);
        let greatest =
            if low <= high { self.length(Cell::Number(low)).max(self.length(Cell::Number(high))) } else { 0 };
        sampled.clamp(4, 28).max(greatest)
    }

    /// Returns the width of the widest number in `rows`. A number must never be truncated, so its column widens to fit.
    pub fn widest_number(self, rows: &[u32]) -> usize {
        let numbers = rows.iter().map(|&row| self.column.get(row)).filter(|cell| !matches!(cell, Cell::Text(_)));
        numbers.map(|cell| self.length(cell)).max().unwrap_or(0)
    }

    fn length(self, cell: Cell<'_>) -> usize {
        self.writer.shown(self.column, self.format, cell).chars().count()
    }
}

pub(super) fn sum_of_numbers(shown: Shown<'_>, rows: &mut dyn Iterator<Item = u32>) -> String {
    let numbers = shown.column.number_slices();
    let mut totals = Totals::NONE;
    for row in rows {
        totals.add(row, numbers);
    }
    let [sum, ..] = totals.statistics();
    shown.writer.shown(shown.column, shown.format, sum.to_cell())
}

/// Sets a cell's text. The inner element is reused, since a browser drops a click whose target is replaced between
/// press and release.
pub(super) fn write_text(cell: &El, text: &str) {
    cell.set("data-null", None);
    match cell.node().first_element_child() {
        Some(shown) if shown.text_content().as_deref() == Some(text) => {}
        Some(shown) => shown.set_text_content(Some(text)),
        None => drop(cell.clone().child(el("bdi").text(text))),
    }
}

/// A cell with a checkbox, and the checkbox.
pub(super) fn checkbox_cell(label: Text, is_on: Bind<bool>) -> (El, El) {
    let input = el("input").attr("type", "checkbox").bind_attr_text("aria-label", label);
    let clicked = input.clone();
    let input = input
        .bind_property("checked", move || is_on.get().into())
        .listen("change", move || is_on.set(clicked.property("checked").is_truthy()));
    (div("mw-tick").child(el("label").child(input.clone())), input)
}
