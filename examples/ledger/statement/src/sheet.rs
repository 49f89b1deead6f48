//! Reads a sheet one row at a time. Reading it whole would allocate every cell up to the farthest one that is filled.

use std::io::Cursor;

use calamine::{Cell, DataRef, DataType, XlsxCellReader};
use mcp_widget_job::{Buffer, JobError};

pub fn unreadable<E>(_: E) -> JobError {
    JobError::new("Die Datei ist keine lesbare Excel-Arbeitsmappe. Speichern Sie sie ohne Kennwort im Format .xlsx.")
}

type Cells<'a> = XlsxCellReader<'a, Cursor<Buffer>>;

pub struct Rows<'a> {
    cells: Cells<'a>,
    /// The first cell of the next row.
    ahead: Option<Cell<DataRef<'a>>>,
    /// The reader fails if it is asked again after its last cell.
    has_ended: bool,
}

/// A row in which at least one cell is not blank.
pub struct Row<'a> {
    index: u32,
    cells: Vec<Cell<DataRef<'a>>>,
}

impl<'a> Rows<'a> {
    pub fn new(cells: Cells<'a>) -> Self {
        Self { cells, ahead: None, has_ended: false }
    }

    pub fn next(&mut self) -> Result<Option<Row<'a>>, JobError> {
        let mut cells = Vec::from_iter(self.ahead.take());
        while let Some(cell) = self.next_cell()? {
            let value = cell.get_value();
            if value.is_empty() || value.get_string().is_some_and(|text| text.trim().is_empty()) {
                continue;
            }
            if cells.first().is_some_and(|first| first.get_position().0 != cell.get_position().0) {
                self.ahead = Some(cell);
                break;
            }
            cells.push(cell);
        }
        Ok(cells.first().map(|first| first.get_position().0).map(|index| Row { index, cells }))
    }

    fn next_cell(&mut self) -> Result<Option<Cell<DataRef<'a>>>, JobError> {
        let cell = if self.has_ended { None } else { self.cells.next_cell().map_err(unreadable)? };
        self.has_ended = cell.is_none();
        Ok(cell)
    }

    pub fn share_before(&self, row: &Row<'_>) -> f64 {
        f64::from(row.index) / f64::from(self.cells.dimensions().end.0)
    }
}

impl Row<'_> {
    pub fn get(&self, column: u32) -> Option<&DataRef<'_>> {
        self.cells.iter().find(|cell| cell.get_position().1 == column).map(Cell::get_value)
    }

    /// Each text, with its column.
    pub fn texts(&self) -> impl Iterator<Item = (u32, &str)> {
        self.cells.iter().filter_map(|cell| Some((cell.get_position().1, cell.get_value().get_string()?)))
    }

    /// Returns an error that names the cell as a spreadsheet does, such as `C7`.
    pub fn error(&self, column: u32, problem: &str) -> JobError {
        let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
        let mut letters: Vec<_> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
        letters.reverse();
        JobError::new(format!("Zelle {}{}: {problem}", String::from_iter(letters), self.index + 1))
    }
}
