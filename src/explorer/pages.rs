//! Cuts rows into pages that fit the payload budget.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rusqlite::types::ValueRef;
use serde_json::{Value, json};
use widget_contracts::explorer::{Cells, compact};

/// The model may read the first page, so it is short.
const FIRST_PAGE_BYTES: usize = 2_000;
const PAGE_BYTES: usize = 100_000;
/// What a value takes beside itself when it is listed apart: `null,` and `[12345,],`.
const APART_BYTES: usize = 14;

enum Cell<'a> {
    Null,
    Number(f64),
    /// A number that JSON or JavaScript cannot hold.
    Numeral(String),
    Text(Cow<'a, str>),
}

impl<'a> From<ValueRef<'a>> for Cell<'a> {
    fn from(value: ValueRef<'a>) -> Self {
        match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) if number.unsigned_abs() < 1 << 53 => Self::Number(number as f64),
            ValueRef::Integer(number) => Self::Numeral(number.to_string()),
            ValueRef::Real(number) if number.is_finite() => Self::Number(number),
            ValueRef::Real(number) => Self::Numeral(if number < 0.0 { "-Infinity" } else { "Infinity" }.into()),
            ValueRef::Text(bytes) => Self::Text(String::from_utf8_lossy(bytes)),
            ValueRef::Blob(bytes) => Self::Text(blob_text(bytes).into()),
        }
    }
}

/// A short blob is written as SQL writes it. A long one gets a hash, so that blobs of one size still differ.
fn blob_text(bytes: &[u8]) -> String {
    const LONGEST_WRITTEN: usize = 32;
    if bytes.len() <= LONGEST_WRITTEN {
        return format!("x'{}'", hex::encode(bytes));
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("({} bytes, hash {:016x})", bytes.len(), hasher.finish())
}

/// The first value that is not blank decides whether it holds numbers or text. Others are listed apart.
#[derive(Default)]
struct OpenColumn {
    cells: Cells,
    has_numbers: bool,
    codes: HashMap<String, u32>,
}

impl OpenColumn {
    /// Gives the bytes that the cell adds to the page's JSON.
    fn push(&mut self, cell: &Cell<'_>) -> usize {
        let row = self.cells.values.len() as u32;
        let apart = |others: &mut Vec<(u32, String)>, text: &str| {
            others.push((row, text.into()));
            (None, APART_BYTES + json!(text).to_string().len())
        };
        let (value, bytes) = match cell {
            Cell::Null => (None, "null,".len()),
            Cell::Numeral(numeral) => apart(&mut self.cells.other_numbers, numeral),
            Cell::Number(number) if self.codes.is_empty() => {
                self.has_numbers = true;
                (Some(*number), 0)
            }
            Cell::Number(number) => apart(&mut self.cells.other_numbers, &compact(*number).to_string()),
            Cell::Text(text) if self.has_numbers || (text.is_empty() && self.codes.is_empty()) => {
                apart(&mut self.cells.other_texts, text)
            }
            Cell::Text(text) => self.code(text),
        };
        self.cells.values.push(value);
        bytes + value.map_or(0, |value| compact(value).to_string().len() + 1)
    }

    fn code(&mut self, text: &str) -> (Option<f64>, usize) {
        if let Some(&code) = self.codes.get(text) {
            return (Some(code.into()), 0);
        }
        let code = self.codes.len() as u32;
        self.codes.insert(text.into(), code);
        self.cells.texts.get_or_insert_default().push(text.into());
        (Some(code.into()), Value::from(text).to_string().len() + 1)
    }

    /// Takes the first `rows` rows, and drops the rest.
    fn close(&mut self, rows: usize) -> Cells {
        let mut cells = std::mem::take(self).cells;
        cells.values.truncate(rows);
        if let Some(texts) = &mut cells.texts {
            texts.truncate(cells.values.iter().flatten().fold(0, |used, &code| used.max(code as usize + 1)));
        }
        for others in [&mut cells.other_texts, &mut cells.other_numbers] {
            others.retain(|(row, _)| (*row as usize) < rows);
        }
        cells
    }
}

pub struct Pages {
    /// Each as the JSON of its columns, which is far smaller than they are.
    full: Vec<String>,
    open: Vec<OpenColumn>,
    rows: usize,
    bytes: usize,
}

impl Pages {
    pub fn new(columns: usize) -> Self {
        Self { full: Vec::new(), open: (0..columns).map(|_| OpenColumn::default()).collect(), rows: 0, bytes: 0 }
    }

    pub fn full_pages(&self) -> usize {
        self.full.len()
    }

    /// False if the row alone is more than a page.
    pub fn push(&mut self, row: &[ValueRef<'_>]) -> bool {
        let cells: Vec<_> = row.iter().copied().map(Cell::from).collect();
        if cells.iter().any(|cell| matches!(cell, Cell::Text(text) if text.len() > PAGE_BYTES)) {
            return false;
        }
        if !self.add(&cells) {
            self.turn();
            return self.add(&cells);
        }
        true
    }

    fn add(&mut self, cells: &[Cell<'_>]) -> bool {
        self.bytes += self.open.iter_mut().zip(cells).map(|(column, cell)| column.push(cell)).sum::<usize>();
        let fits = self.bytes <= if self.full.is_empty() { FIRST_PAGE_BYTES } else { PAGE_BYTES };
        self.rows += usize::from(fits);
        fits
    }

    fn turn(&mut self) {
        let columns: Vec<_> = self.open.iter_mut().map(|column| column.close(self.rows)).collect();
        self.full.push(serde_json::to_string(&columns).expect("cells are plain data"));
        (self.rows, self.bytes) = (0, 0);
    }

    /// The pages, and a hash of them.
    pub fn finish(mut self) -> (Vec<String>, String) {
        self.turn();
        let mut hasher = DefaultHasher::new();
        self.full.hash(&mut hasher);
        (self.full, format!("{:016x}", hasher.finish()))
    }
}

#[cfg(test)]
mod tests {
    use widget_contracts::explorer::Entry;

    use super::*;

    #[test]
    fn every_cell_arrives_once_and_exactly_on_pages_that_fit() {
        let texts: Vec<_> = (0..30_000).map(|row| format!("\"é\u{1}{}", row / 2)).collect();
        let text = |row: usize| match row % 700 {
            699 => (ValueRef::Real(0.5), Entry::Numeral("0.5")),
            _ => (ValueRef::Text(texts[row].as_bytes()), Entry::Text(&texts[row])),
        };
        let number = |row: usize| match row % 1000 {
            0 => (ValueRef::Text(b""), Entry::Text("")),
            500 => (ValueRef::Integer(i64::MAX), Entry::Numeral("9223372036854775807")),
            501 => (ValueRef::Null, Entry::Null),
            _ => (ValueRef::Real(row as f64 / 4.0), Entry::Number(row as f64 / 4.0)),
        };
        let mut pages = Pages::new(2);
        for row in 0..texts.len() {
            assert!(pages.push(&[text(row).0, number(row).0]));
        }
        let mut rows = 0..texts.len();
        for page in pages.finish().0 {
            assert!(page.len() < PAGE_BYTES + 200);
            let columns: Vec<Cells> = serde_json::from_str(&page).unwrap();
            for (at, row) in (0..columns[0].values.len()).zip(&mut rows) {
                assert_eq!([columns[0].get(at), columns[1].get(at)], [text(row).1, number(row).1]);
            }
        }
        assert!(rows.is_empty());
    }
}
