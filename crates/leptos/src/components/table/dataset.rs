use super::Column;

/// Columns of equal length. Rows are named by their position, and a view of the data is a list of those.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dataset {
    columns: Vec<Column>,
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
        for column in &mut self.columns {
            column.pad(rows);
        }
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

    /// Adds rows. Columns are matched by position, and each value keeps its kind.
    pub fn append(&mut self, more: &Self) {
        let rows = self.len();
        for extra in more.columns.iter().skip(self.columns.len()) {
            let mut nulls = extra.pick(&[]);
            nulls.pad(rows);
            self.columns.push(nulls);
        }
        for (column, more) in self.columns.iter_mut().zip(&more.columns) {
            column.append(more);
        }
        self.even_out();
    }
}
