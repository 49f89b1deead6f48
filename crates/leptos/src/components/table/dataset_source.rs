//! A [`Dataset`](super::Dataset) as a table's rows, each of which is its position in the data.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::body::{Body, Cells, RowParts};
use super::cells::Shown;
use super::heading::Heading;
use super::source::{Activate, Listing, Source};
use super::table_column::{ColumnOptions, Footer};
use super::writer::Writer;
use super::{Column, FilterProblem, Sort, TableColumn, TableModel, TableState};
use crate::components::parts::*;

struct DatasetSource {
    state: TableState,
    columns: Stored<Vec<TableColumn<u32>>>,
    on_activate: Option<Activate<u32>>,
    writer: Cached<Writer>,
    usual_widths: Cached<Vec<usize>>,
    /// The ranges of rows that were selected before a remount. They wait here until the data has all of them.
    awaited_ticks: RwSignal<Vec<Range<u32>>>,
}

impl TableState {
    /// Customizes the columns that have these names, and returns the `data` for a [`Table`](crate::Table).
    ///
    /// A column whose name is not in the data is added at the end, and needs a view. A view receives the row's index in
    /// the data.
    ///
    /// # Panics
    ///
    /// Passing the result to a table panics if a column has its own values, such as from [`TableColumn::text`].
    pub fn with_columns(self, columns: impl IntoIterator<Item = TableColumn<u32>>) -> TableModel<u32> {
        let connect = move |columns, on_activate| DatasetSource::connect(self, columns, on_activate);
        TableModel { columns: columns.into_iter().collect(), on_activate: None, connect: Box::new(connect) }
    }
}

impl DatasetSource {
    fn connect(
        state: TableState,
        columns: Vec<TableColumn<u32>>,
        on_activate: Option<Activate<u32>>,
    ) -> Arc<dyn Source> {
        if let Some(column) = columns.iter().find(|column| column.has_values()) {
            panic!(
                "the column `{}` takes its values from the `Dataset`. Add them there, or give it a `view`.",
                column.name
            );
        }
        let format = use_format();
        let columns = Stored::new(columns);
        let writer = Cached::uncompared(move || Writer::new(format));
        let usual_widths = Cached::new(move || {
            let data = state.shown_data.read();
            let columns = columns.read();
            let writer = writer.read();
            data.columns().iter().map(|column| shown(column, &columns, &writer).usual_width()).collect()
        });
        let awaited_ticks = RwSignal::<Vec<Range<u32>>>::default();
        effect(move || {
            let end = awaited_ticks.read().iter().map(|run| run.end as usize).max();
            if end.is_some_and(|end| end <= state.shown_data.read().len()) {
                let rows: Vec<u32> = std::mem::take(&mut *awaited_ticks.write()).into_iter().flatten().collect();
                untrack(|| state.select(&rows, true));
            }
        });
        Arc::new(Self { state, columns, on_activate, writer, usual_widths, awaited_ticks })
    }

    fn parts(&self, row: Signal<u32>) -> RowParts {
        let Self { state, columns, writer, .. } = *self;
        let index = row.get();
        let prepare = move |(at, cell): (usize, El)| {
            let name = cell.node().get_attribute("data-column").unwrap_or_default();
            match named(&columns.read(), &name) {
                Some(own) => Some((at, own.prepare(cell, row, &|| index.to_string())?)),
                None => Some((at, cell)),
            }
        };
        let fill = move |cells: Cells| {
            let cells: Cells = cells.into_iter().filter_map(prepare).collect();
            effect(move || {
                let data = state.shown_data.read();
                let columns = columns.read();
                let writer = writer.read();
                for (at, cell) in &cells {
                    if let Some(column) = data.columns().get(*at) {
                        shown(column, &columns, &writer).write(cell, index);
                    }
                }
            });
        };
        RowParts {
            fill: Box::new(fill),
            is_selected: Bind::new(move || state.is_selected(index), move |is_on| state.select(&[index], is_on)),
            activate: self.on_activate.clone().map(|activate| Rc::new(move || activate(index)) as _),
        }
    }
}

fn named<'a>(columns: &'a [TableColumn<u32>], name: &str) -> Option<&'a TableColumn<u32>> {
    columns.iter().find(|own| own.name == name)
}

fn shown<'a>(column: &'a Column, columns: &'a [TableColumn<u32>], writer: &'a Writer) -> Shown<'a> {
    let own_format = named(columns, column.name()).and_then(|own| own.format.as_deref());
    Shown { column, format: own_format.or(column.format.as_deref()), writer }
}

impl Listing for TableState {
    fn filter(&self) -> RwSignal<String> {
        self.filter
    }

    fn sort(&self) -> RwSignal<Option<Sort>> {
        self.sort
    }

    fn count(&self) -> usize {
        self.listing.shown.read().rows.len()
    }

    fn placed(&self) -> usize {
        self.listing.shown.read().placed
    }

    fn is_busy(&self) -> bool {
        self.listing.is_pending.get()
    }

    fn filter_problem(&self) -> Option<FilterProblem> {
        self.listing.shown.read().problem.clone()
    }
}

impl Source for DatasetSource {
    fn listing(&self) -> &dyn Listing {
        &self.state
    }

    fn headings(&self) -> Vec<Heading> {
        let data = self.state.shown_data.read();
        let columns = self.columns.read();
        let usual = ColumnOptions::default();
        let mut headings = Vec::new();
        for column in data.columns() {
            let look = named(&columns, column.name()).map_or(&usual, |own| &own.look);
            let is_sortable = look.sortable != Some(false);
            headings.push(Heading::new(headings.len(), column.name(), look, column.is_numeric(), is_sortable));
        }
        for own in columns.iter().filter(|own| data.columns().iter().all(|column| column.name() != own.name)) {
            headings.push(Heading::new(headings.len(), &own.name, &own.look, false, false));
        }
        headings
    }

    fn lengths(&self, in_view: Range<usize>) -> Vec<usize> {
        let data = self.state.shown_data.read();
        let listed = self.state.listing.shown.read();
        let columns = self.columns.read();
        let writer = self.writer.read();
        let in_view = listed.rows.get(in_view).unwrap_or_default();
        let length =
            |(column, usual): (&Column, &usize)| shown(column, &columns, &writer).widest_number(in_view).max(*usual);
        data.columns().iter().zip(&*self.usual_widths.read()).map(length).collect()
    }

    fn has_views(&self) -> bool {
        self.columns.read().iter().any(TableColumn::has_view)
    }

    fn is_interactive(&self) -> bool {
        self.on_activate.is_some() || self.columns.read().iter().any(|column| column.editing.is_some())
    }

    fn has_footer(&self) -> bool {
        self.columns.read().iter().any(|column| column.look.footer.is_some())
    }

    fn footers(&self) -> Vec<String> {
        let data = self.state.shown_data.read();
        let columns = self.columns.read();
        let footer = |heading: &Heading| match named(&columns, &heading.name)?.look.footer? {
            Footer::Text(text) => Some(text.get()),
            Footer::Sum(add_up) => {
                let writer = self.writer.read();
                let column = shown(data.columns().get(heading.column)?, &columns, &writer);
                Some(add_up(column, &mut self.state.listing.shown.read().rows.iter().copied()))
            }
        };
        self.headings().iter().map(|heading| footer(heading).unwrap_or_default()).collect()
    }

    fn fill(self: Arc<Self>, body: Body) {
        let listed = self.state.listing.shown;
        body.fill(move |position| listed.read().rows.get(position).map(|&row| (row, row)), move |row| self.parts(row));
    }

    fn count_selected(&self, among: Range<usize>) -> usize {
        let listed = self.state.listing.shown.read();
        let selected = self.state.selected.read();
        listed.rows.get(among).unwrap_or_default().iter().filter(|row| selected.binary_search(row).is_ok()).count()
    }

    fn select(&self, positions: Range<usize>, is_on: bool) {
        let rows = self.state.listing.shown.read().rows.get(positions).unwrap_or_default().to_vec();
        self.state.select(&rows, is_on);
    }

    fn selection_size(&self) -> usize {
        self.state.selected.read().len()
    }

    fn clear_selection(&self) {
        self.state.selected.set(Vec::new());
    }

    /// Writes the selection as ranges, so that a million consecutive rows take a few bytes.
    fn saved_ticks(&self) -> String {
        let selected = self.state.selected.read();
        let runs = selected.chunk_by(|row, next| row + 1 == *next);
        runs.map(|run| format!("{}-{} ", run[0], run[run.len() - 1] + 1)).collect()
    }

    fn restore_ticks(&self, text: String) {
        let run =
            |text: &str| text.split_once('-').and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
        self.awaited_ticks.set(text.split(' ').filter_map(run).collect());
    }
}
