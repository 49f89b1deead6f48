//! Cuts rows into pages that fit the payload budget.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use mcp_widget_server::protocol::Value;
use rusqlite::types::ValueRef;
use widget_contracts::explorer::{Cells, compact};

/// The model may read the first page, so it is short.
const FIRST_PAGE_BYTES: usize = 2_000;
const PAGE_BYTES: usize = 100_000;

enum Cell<'a> {
    Null,
    Number(f64),
    Text(Cow<'a, str>),
}

impl<'a> From<ValueRef<'a>> for Cell<'a> {
    /// A number that JavaScript cannot hold travels as text.
    fn from(value: ValueRef<'a>) -> Self {
        match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) if number.unsigned_abs() < 1 << 53 => Self::Number(number as f64),
            ValueRef::Integer(number) => Self::Text(number.to_string().into()),
            ValueRef::Real(number) if number.is_finite() => Self::Number(number),
            ValueRef::Real(number) => Self::Text(number.to_string().into()),
            ValueRef::Text(bytes) => Self::Text(String::from_utf8_lossy(bytes)),
            ValueRef::Blob(bytes) => Self::Text(format!("({} bytes)", bytes.len()).into()),
        }
    }
}

#[derive(Default)]
struct OpenColumn {
    values: Vec<Option<f64>>,
    /// From its first text on, a column's numbers are text too.
    codes: Option<HashMap<String, u32>>,
}

impl OpenColumn {
    /// Gives the bytes that the cell adds to the page's JSON.
    fn push(&mut self, cell: &Cell<'_>, hasher: &mut DefaultHasher) -> usize {
        let text = match cell {
            Cell::Number(number) if self.codes.is_some() => Some(compact(*number).to_string().into()),
            Cell::Text(text) => Some(Cow::Borrowed(&**text)),
            _ => None,
        };
        let mut bytes = 1;
        let value = match (text.as_deref(), &mut self.codes, cell) {
            (Some(text), Some(codes), _) => Some(f64::from(codes.get(text).copied().unwrap_or_else(|| {
                bytes += Value::from(text).to_string().len() + 1;
                codes.insert(text.into(), codes.len() as u32);
                codes.len() as u32 - 1
            }))),
            (.., Cell::Number(number)) => Some(*number),
            _ => None,
        };
        (text, value.map(f64::to_bits)).hash(hasher);
        self.values.push(value);
        bytes + value.map_or(Value::Null, compact).to_string().len()
    }

    /// Takes the first `rows` rows, and drops the rest.
    fn close(&mut self, rows: usize) -> Cells {
        let mut values = std::mem::take(&mut self.values);
        values.truncate(rows);
        let texts = self.codes.as_mut().map(|codes| {
            let mut texts: Vec<_> = codes.drain().map(|(text, code)| (code, text)).collect();
            texts.sort_unstable();
            let used = values.iter().flatten().fold(0, |used, &code| used.max(code as usize + 1));
            texts.into_iter().take(used).map(|(_, text)| text).collect()
        });
        Cells { values, texts }
    }
}

pub struct Pages {
    full: Vec<Vec<Cells>>,
    open: Vec<OpenColumn>,
    rows: usize,
    bytes: usize,
    hasher: DefaultHasher,
}

impl Pages {
    pub fn new(columns: usize) -> Self {
        let open = (0..columns).map(|_| OpenColumn::default()).collect();
        Self { full: Vec::new(), open, rows: 0, bytes: 0, hasher: DefaultHasher::new() }
    }

    pub fn full_pages(&self) -> usize {
        self.full.len()
    }

    /// False if the row alone is more than a page.
    pub fn push(&mut self, row: &[ValueRef<'_>]) -> bool {
        let cells: Vec<_> = row.iter().copied().map(Cell::from).collect();
        for (at, cell) in cells.iter().enumerate() {
            if matches!(cell, Cell::Text(_)) && self.open[at].codes.is_none() {
                if self.open[at].values.iter().any(Option::is_some) {
                    self.turn();
                }
                self.open[at].codes = Some(HashMap::new());
            }
        }
        if !self.add(&cells) {
            self.turn();
            return self.add(&cells);
        }
        true
    }

    fn add(&mut self, cells: &[Cell<'_>]) -> bool {
        self.bytes +=
            self.open.iter_mut().zip(cells).map(|(column, cell)| column.push(cell, &mut self.hasher)).sum::<usize>();
        let fits = self.bytes <= if self.full.is_empty() { FIRST_PAGE_BYTES } else { PAGE_BYTES };
        self.rows += usize::from(fits);
        fits
    }

    fn turn(&mut self) {
        self.full.push(self.open.iter_mut().map(|column| column.close(self.rows)).collect());
        (self.rows, self.bytes) = (0, 0);
    }

    /// The pages, and a hash of all their cells.
    pub fn finish(mut self) -> (Vec<Vec<Cells>>, String) {
        self.turn();
        self.open.len().hash(&mut self.hasher);
        (self.full, format!("{:016x}", self.hasher.finish()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_arrives_once_and_exactly_on_pages_that_fit() {
        let texts: Vec<_> = (0..30_000).map(|row| format!("\"é\u{1}{}", row / 2)).collect();
        let mixed = |row: usize| match row % 1000 {
            500 => (ValueRef::Integer(i64::MAX), i64::MAX.to_string()),
            501 => (ValueRef::Null, "null".into()),
            _ => (ValueRef::Real(row as f64 / 4.0), (row as f64 / 4.0).to_string()),
        };
        let mut pages = Pages::new(2);
        for (row, text) in texts.iter().enumerate() {
            assert!(pages.push(&[ValueRef::Text(text.as_bytes()), mixed(row).0]));
        }
        let (pages, _) = pages.finish();
        let column = |at: usize| -> Vec<_> {
            let shown = |cells: &Cells, value| {
                cells.text(value).map_or(value.map_or(Value::Null, compact).to_string(), Into::into)
            };
            pages.iter().flat_map(|page| page[at].values.iter().map(move |&value| shown(&page[at], value))).collect()
        };
        assert_eq!(column(0), texts);
        assert_eq!(column(1), (0..texts.len()).map(|row| mixed(row).1).collect::<Vec<_>>());
        assert!(pages.iter().all(|page| serde_json::to_string(page).unwrap().len() < PAGE_BYTES + 100));
    }
}
