use serde::{Deserialize, Serialize};

use super::{Cell, Column};

/// Columns of equal length. Rows are named by their position, and a view of the data is a list of those.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dataset {
    columns: Vec<Column>,
}

/// An order of rows. Nulls come last, and equal rows keep the order of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sort {
    /// The position of the column.
    pub column: usize,
    /// Whether the greatest comes first.
    pub descending: bool,
}

impl Sort {
    /// The least first.
    pub fn ascending(column: usize) -> Self {
        Self { column, descending: false }
    }

    /// The greatest first.
    pub fn descending(column: usize) -> Self {
        Self { column, descending: true }
    }
}

impl Dataset {
    /// Columns that are shorter than the others end in nulls.
    pub fn new(columns: impl Into<Vec<Column>>) -> Self {
        let mut data = Self { columns: columns.into() };
        data.even_out();
        data
    }

    fn even_out(&mut self) {
        let rows = self.columns.iter().map(Column::len).max().unwrap_or_default();
        self.columns.iter_mut().for_each(|column| column.pad(rows));
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, Column::len)
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds rows. Columns are matched by position; where numbers meet text, the column becomes text.
    pub fn append(&mut self, more: &Self) {
        let rows = self.len();
        for extra in more.columns.iter().skip(self.columns.len()) {
            let mut nulls = extra.pick(&[]);
            nulls.pad(rows);
            self.columns.push(nulls);
        }
        self.columns.iter_mut().zip(&more.columns).for_each(|(column, more)| column.append(more));
        self.even_out();
    }

    /// Puts `rows` in order. A column that does not exist leaves them as they are.
    pub fn sort(&self, rows: &mut [u32], sort: Sort) {
        let Some(column) = self.columns.get(sort.column) else { return };
        let (mut keyed, nulls): (Vec<_>, Vec<_>) =
            column.sort_keys(rows).into_iter().partition(|(key, _)| !key.is_nan());
        if sort.descending {
            keyed.iter_mut().for_each(|(key, _)| *key = -*key);
        }
        sort_keyed(&mut keyed);
        rows.iter_mut().zip(keyed.iter().chain(&nulls)).for_each(|(row, sorted)| *row = sorted.1);
    }

    /// One row for each value that the column `by` has among `rows`, in ascending order. It holds the value and `count`,
    /// and with a `measure` that column's `sum`, `mean`, `min` and `max`. As in SQL, these leave nulls out.
    pub fn group(&self, rows: &[u32], by: usize, measure: Option<usize>) -> Self {
        let Some(key) = self.columns.get(by) else { return Self::default() };
        let mut rows = rows.to_vec();
        self.sort(&mut rows, Sort::ascending(by));
        let groups: Vec<_> = rows.chunk_by(|&a, &b| key.get(a) == key.get(b)).collect();
        let firsts: Vec<_> = groups.iter().map(|group| group[0]).collect();
        let mut columns =
            vec![key.pick(&firsts), Column::numbers("count", groups.iter().map(|rows| rows.len() as f64))];
        if let Some(measure) = measure.and_then(|measure| self.columns.get(measure)) {
            let totals: Vec<_> = groups.iter().map(|rows| totals(measure, rows)).collect();
            for (at, name) in ["sum", "mean", "min", "max"].into_iter().enumerate() {
                columns.push(Column::numbers(name, totals.iter().map(|totals| totals[at])));
            }
        }
        Self { columns }
    }
}

/// By key, and then by row. No key may be NaN.
pub(crate) fn sort_keyed(keyed: &mut [(f64, u32)]) {
    keyed.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
}

fn totals(column: &Column, rows: &[u32]) -> [f64; 4] {
    let (mut count, mut sum, mut min, mut max) = (0.0, 0.0, f64::NAN, f64::NAN);
    for &row in rows {
        if let Cell::Number(number) = column.get(row) {
            (count, sum, min, max) = (count + 1.0, sum + number, number.min(min), number.max(max));
        }
    }
    [if count > 0.0 { sum } else { f64::NAN }, sum / count, min, max]
}
