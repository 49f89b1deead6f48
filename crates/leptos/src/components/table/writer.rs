//! Formats the values of a table's cells.

use super::{Cell, Column};
use crate::Format;
use crate::locale::{Locale, Symbols};

pub(super) struct Writer {
    pub format: Format,
    locale: Locale,
    symbols: Symbols,
}

impl Writer {
    pub fn new(format: Format) -> Self {
        let locale = format.locale();
        Self { format, symbols: locale.symbols(), locale }
    }

    /// Formats a value for its cell. `options` are those of `Intl.NumberFormat`.
    pub fn shown(&self, column: &Column, options: Option<&str>, cell: Cell<'_>) -> String {
        match (cell, options) {
            (Cell::Number(number), Some(options)) => self.format.number_with(number, options),
            (Cell::Integer(integer), Some(options)) => self.format.value_with(&integer.into(), options),
            _ => self.whole(column, cell),
        }
    }

    /// Formats a value in full, without the column's number format.
    pub fn whole(&self, column: &Column, cell: Cell<'_>) -> String {
        match cell {
            Cell::Text(text) if column.holds_days() => self.locale.numeric_day(&self.format.zone().localize(text)),
            Cell::Text(text) => text.into(),
            other => self.symbols.write(&other.to_string()),
        }
    }
}
