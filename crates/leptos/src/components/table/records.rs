//! The author's own structs as a table's rows.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::body::{Body, Cells, RowParts};
use super::cells::{Shown, write_text};
use super::heading::Heading;
use super::source::{Activate, Listing, Source};
use super::table_column::Footer;
use super::writer::Writer;
use super::{Sort, TableColumn, TableModel};
use crate::components::parts::*;

/// The default column width in characters, unless the column has a width or longer numbers.
const USUAL_LENGTH: usize = 10;

/// The rows of a table as your own type `T`, with their filter, sort order and selection.
///
/// Each row has a key `K`. Selection and focus follow the key when the rows change. The handle is `Copy`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::Contact;
/// # fn view(contacts: RwSignal<Vec<Contact>>) -> impl IntoView {
/// let records = Records::new(contacts, |contact: &Contact| contact.id);
/// let columns = [TableColumn::new("Name").text(|contact: &Contact| contact.name.clone())];
/// view! { <Table label="Contacts" data=records.with_columns(columns) selectable=true /> }
/// # }
/// ```
pub struct Records<T: Send + Sync + 'static, K: Send + Sync + 'static> {
    /// The text of the filter box.
    pub filter: RwSignal<String>,
    /// The sort order, if any.
    pub sort: RwSignal<Option<Sort>>,
    /// The keys of the selected rows, including rows that the filter hides.
    pub selected: RwSignal<BTreeSet<K>>,
    pub(super) key_of: Stored<Box<KeyOf<T, K>>>,
    /// Writes a key as JSON.
    pub(super) key_as_text: fn(&K) -> String,
    /// Holds every selected row that has been seen, and may hold others.
    pub(super) known: Signal<Vec<T>>,
    pub(super) list: Stored<Box<List<T>>>,
    /// The selection as text. Setting it selects those rows again as they are loaded.
    pub(super) saved_ticks: Bind<String>,
}

pub(super) fn json_of(value: &impl Serialize) -> String {
    serde_json::to_value(value).unwrap_or_default().to_string()
}

pub(super) type KeyOf<T, K> = dyn Fn(&T) -> K + Send + Sync;
pub(super) type List<T> = dyn Fn(Stored<Vec<TableColumn<T>>>) -> Arc<dyn RowListing<T>> + Send + Sync;

pub(super) trait RowListing<T>: Listing {
    /// Calls `visit` with each loaded row at these positions.
    fn each(&self, positions: Range<usize>, visit: &mut dyn FnMut(&T));
}

impl<T: Clone + PartialEq + Send + Sync, K: Clone + Ord + Send + Sync> Records<T, K> {
    /// Adds the columns, and returns the `data` for a [`Table`](crate::Table).
    ///
    /// # Panics
    ///
    /// Passing the result to a table panics if the rows come from a server and a column uses [`TableColumn::sum`].
    pub fn with_columns(self, columns: impl IntoIterator<Item = TableColumn<T>>) -> TableModel<T> {
        let connect = move |columns, on_activate| -> Arc<dyn Source> {
            let columns: Stored<Vec<TableColumn<T>>> = Stored::new(columns);
            let format = use_format();
            let writer = Cached::uncompared(move || Writer::new(format));
            let listing = self.list.read()(columns);
            let is_summed = |column: &TableColumn<T>| matches!(column.look.footer, Some(Footer::Sum(_)));
            assert!(
                listing.remote().is_none() || !columns.read().iter().any(is_summed),
                "only the server has all rows to add up. In place of `sum`, give its total to `footer`."
            );
            Arc::new(RecordsSource { records: self, listing, columns, on_activate, writer })
        };
        TableModel { columns: columns.into_iter().collect(), on_activate: None, connect: Box::new(connect) }
    }

    /// Returns the selected rows. The read is tracked.
    ///
    /// With server-side rows, a row that is out of view has the latest data from the page on which it was last seen.
    pub fn selected_rows(&self) -> Vec<T> {
        let selected = self.selected.read();
        let key_of = self.key_of.read();
        self.known.read().iter().filter(|row| selected.contains(&key_of(row))).cloned().collect()
    }

    fn select(self, keys: Vec<K>, is_on: bool) {
        let mut selected = self.selected.write();
        for key in keys {
            if is_on {
                selected.insert(key);
            } else {
                selected.remove(&key);
            }
        }
    }
}

struct RecordsSource<T: Send + Sync + 'static, K: Send + Sync + 'static> {
    records: Records<T, K>,
    listing: Arc<dyn RowListing<T>>,
    columns: Stored<Vec<TableColumn<T>>>,
    on_activate: Option<Activate<T>>,
    writer: Cached<Writer>,
}

impl<T: Clone + PartialEq + Send + Sync, K: Clone + Ord + Send + Sync> RecordsSource<T, K> {
    fn rows_at(&self, positions: Range<usize>) -> Vec<T> {
        let mut rows = Vec::new();
        self.listing.each(positions, &mut |row| rows.push(row.clone()));
        rows
    }

    fn parts(&self, row: Signal<T>) -> RowParts {
        let Self { records, columns, writer, .. } = *self;
        let key = move || records.key_of.read()(&row.read_untracked());
        let fill = move |cells: Cells| {
            let row_id = || (records.key_as_text)(&key());
            let prepare = |(at, cell): (usize, El)| Some((at, columns.read()[at].prepare(cell, row, &row_id)?));
            let cells: Cells = cells.into_iter().filter_map(prepare).collect();
            effect(move || {
                for (at, cell) in &cells {
                    write_cell(cell, &columns.read()[*at], &row.read(), &writer.read());
                }
            });
        };
        RowParts {
            fill: Box::new(fill),
            is_selected: Bind::new(
                move || records.selected.read().contains(&key()),
                move |is_on| records.select(vec![key()], is_on),
            ),
            activate: self.on_activate.clone().map(|activate| Rc::new(move || activate(row.get())) as _),
        }
    }
}

fn write_cell<T: Send + Sync>(cell: &El, own: &TableColumn<T>, row: &T, writer: &Writer) {
    let row = std::slice::from_ref(row);
    let amount = own.money.as_ref().and_then(|money| (money.write_sum)(row, writer.format));
    let column = own.values_of(row);
    match amount {
        Some(amount) => write_text(cell, &amount),
        None => Shown { column: &column, format: column.format.as_deref(), writer }.write(cell, 0),
    }
}

impl<T: Clone + PartialEq + Send + Sync, K: Clone + Ord + Send + Sync> Source for RecordsSource<T, K> {
    fn listing(&self) -> &dyn Listing {
        &*self.listing
    }

    fn headings(&self) -> Vec<Heading> {
        let heading = |(at, column): (usize, &TableColumn<T>)| {
            let can_sort = column.has_values() || self.listing.remote().is_some();
            let is_sortable = can_sort && column.look.sortable.unwrap_or(column.has_values());
            let is_numeric = !column.has_view() && column.values_of(&[]).is_numeric();
            Heading::new(at, &column.name, &column.look, is_numeric, is_sortable)
        };
        self.columns.read().iter().enumerate().map(heading).collect()
    }

    fn lengths(&self, in_view: Range<usize>) -> Vec<usize> {
        let rows = self.rows_at(in_view);
        let writer = self.writer.read();
        let all: Vec<_> = (0..rows.len() as u32).collect();
        let length = |own: &TableColumn<T>| {
            if let Some(money) = &own.money {
                let amounts = rows.chunks(1).filter_map(|row| (money.write_sum)(row, writer.format));
                return amounts.map(|amount| amount.chars().count()).fold(USUAL_LENGTH, usize::max);
            }
            let column = own.values_of(&rows);
            Shown { column: &column, format: own.format.as_deref(), writer: &writer }
                .widest_number(&all)
                .max(USUAL_LENGTH)
        };
        self.columns.read().iter().map(length).collect()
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
        let writer = self.writer.read();
        let footer = |own: &TableColumn<T>| match own.look.footer? {
            Footer::Text(text) => Some(text.get()),
            Footer::Sum(add_up) => {
                let rows = self.rows_at(0..self.listing.count());
                if let Some(money) = &own.money {
                    return (money.write_sum)(&rows, writer.format);
                }
                let shown = Shown { column: &own.values_of(&rows), format: own.format.as_deref(), writer: &writer };
                Some(add_up(shown, &mut (0..rows.len() as u32)))
            }
        };
        self.columns.read().iter().map(|own| footer(own).unwrap_or_default()).collect()
    }

    fn fill(self: Arc<Self>, body: Body) {
        let this = self.clone();
        let row_at = move |position| {
            let row = this.rows_at(position..position + 1).pop()?;
            Some((this.records.key_of.read()(&row), row))
        };
        body.fill(row_at, move |row| self.parts(row));
    }

    fn count_selected(&self, among: Range<usize>) -> usize {
        let selected = self.records.selected.read();
        let key_of = self.records.key_of.read();
        let mut count = 0;
        if !selected.is_empty() {
            self.listing.each(among, &mut |row| count += usize::from(selected.contains(&key_of(row))));
        }
        count
    }

    fn select(&self, positions: Range<usize>, is_on: bool) {
        let key_of = self.records.key_of.read();
        let mut keys = Vec::new();
        self.listing.each(positions, &mut |row| keys.push(key_of(row)));
        self.records.select(keys, is_on);
    }

    fn selection_size(&self) -> usize {
        self.records.selected.read().len()
    }

    fn clear_selection(&self) {
        self.records.selected.set(BTreeSet::new());
    }

    fn saved_ticks(&self) -> String {
        self.records.saved_ticks.get()
    }

    fn restore_ticks(&self, text: String) {
        self.records.saved_ticks.set(text);
    }
}

impl<T: Send + Sync, K: Send + Sync> Clone for Records<T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync, K: Send + Sync> Copy for Records<T, K> {}

impl<T: Send + Sync, K: Send + Sync> fmt::Debug for Records<T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
