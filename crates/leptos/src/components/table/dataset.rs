use std::sync::Arc;

use super::Column;

/// Tabular data in columns of equal length, which can be filtered, sorted, grouped and exported.
///
/// A row is identified by its index, and a view of the data is a list of indices. Cloning a dataset does not copy its
/// values.
///
/// ```
/// # use mcp_widget_leptos::{Column, Dataset, Sort};
/// let data = Dataset::new([Column::texts("city", ["Oslo", "Lima"]), Column::numbers("delay", [5.0, 40.0])]);
/// let mut rows = [0, 1];
/// data.sort(&mut rows, Sort::descending(1));
/// assert_eq!(rows, [1, 0]);
/// ```
#[doc(alias = "dataframe")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dataset {
    /// Shared, so that a sort can go on reading them between its slices.
    columns: Arc<Vec<Column>>,
}

impl Dataset {
    /// Creates a dataset. Columns that are shorter than the others are padded with nulls.
    pub fn new(columns: impl Into<Vec<Column>>) -> Self {
        let mut data = Self { columns: Arc::new(columns.into()) };
        data.even_out();
        data
    }

    fn even_out(&mut self) {
        let rows = self.columns.iter().map(Column::len).max().unwrap_or_default();
        for column in Arc::make_mut(&mut self.columns) {
            column.pad(rows);
        }
    }

    /// Returns the columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Returns the number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, Column::len)
    }

    /// Returns whether the dataset has no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Appends the rows of `more`. Columns are matched by position, and each value keeps its type.
    pub fn append(&mut self, more: &Self) {
        let rows = self.len();
        let columns = Arc::make_mut(&mut self.columns);
        for extra in more.columns.iter().skip(columns.len()) {
            let mut nulls = extra.without_rows();
            nulls.pad(rows);
            columns.push(nulls);
        }
        for (column, more) in columns.iter_mut().zip(more.columns()) {
            column.append(more);
        }
        self.even_out();
    }
}
