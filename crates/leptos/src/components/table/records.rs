//! The author's own structs as a table's rows.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::body::{Body, Cells, RowParts};
use super::cells::Shown;
use super::heading::Heading;
use super::source::{Activate, Listing, Source};
use super::writer::Writer;
use super::{Sort, TableColumn, TableModel};
use crate::components::parts::*;

/// The characters that a column is given, unless it has a width or longer numbers.
const USUAL_LENGTH: usize = 10;

/// Rows of your own type `T`, each with a key `K`, and what the user has done with them. Selection and focus follow the
/// key when the rows change. It is `Copy`.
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
    /// The order.
    pub sort: RwSignal<Option<Sort>>,
    /// The keys of the rows that are ticked. They include those that the filter hides.
    pub selected: RwSignal<BTreeSet<K>>,
    pub(super) key_of: Stored<Box<KeyOf<T, K>>>,
    /// Holds every selected row that has been seen, and may hold others.
    pub(super) known: Signal<Vec<T>>,
    pub(super) list: Stored<Box<List<T>>>,
    /// The selection as text. Setting it selects those rows again, as they come to hand.
    pub(super) saved_ticks: Bind<String>,
}

pub(super) fn json_of(value: &impl Serialize) -> String {
    serde_json::to_value(value).unwrap_or_default().to_string()
}

pub(super) type KeyOf<T, K> = dyn Fn(&T) -> K + Send + Sync;
pub(super) type List<T> = dyn Fn(Stored<Vec<TableColumn<T>>>) -> Arc<dyn RowListing<T>> + Send + Sync;

pub(super) trait RowListing<T>: Listing {
    /// Calls `visit` with each row at these positions that is at hand.
    fn each(&self, positions: Range<usize>, visit: &mut dyn FnMut(&T));
}

impl<T: Clone + PartialEq + Send + Sync, K: Clone + Ord + Send + Sync> Records<T, K> {
    /// Gives the `data` of a [`Table`](crate::Table).
    pub fn with_columns(self, columns: impl IntoIterator<Item = TableColumn<T>>) -> TableModel<T> {
        let connect = move |columns, on_activate| -> Arc<dyn Source> {
            let (columns, format) = (Stored::new(columns), use_format());
            let writer = Cached::uncompared(move || Writer::new(format));
            Arc::new(RecordsSource { records: self, listing: self.list.read()(columns), columns, on_activate, writer })
        };
        TableModel { columns: columns.into_iter().collect(), on_activate: None, connect: Box::new(connect) }
    }

    /// The rows that are ticked. One that is out of view is as the server last had it on the page where it was seen. Reading it is tracked.
    pub fn selected_rows(&self) -> Vec<T> {
        let (selected, key_of) = (self.selected.read(), self.key_of.read());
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
        let fill = move |mut cells: Cells| {
            cells.retain(|(at, cell)| !columns.read()[*at].draw(cell, row));
            effect(move || {
                for (at, cell) in &cells {
                    let column = columns.read()[*at].values_of(std::slice::from_ref(&row.read()));
                    Shown { column: &column, format: column.format.as_deref(), writer: &writer.read() }.write(cell, 0);
                }
            });
        };
        let key = move || records.key_of.read()(&row.read_untracked());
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
        let (rows, writer) = (self.rows_at(in_view), self.writer.read());
        let all: Vec<_> = (0..rows.len() as u32).collect();
        let length = |own: &TableColumn<T>| {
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

    fn is_activatable(&self) -> bool {
        self.on_activate.is_some()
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
        let (selected, key_of, mut count) = (self.records.selected.read(), self.records.key_of.read(), 0);
        if !selected.is_empty() {
            self.listing.each(among, &mut |row| count += usize::from(selected.contains(&key_of(row))));
        }
        count
    }

    fn select(&self, positions: Range<usize>, is_on: bool) {
        let (key_of, mut keys) = (self.records.key_of.read(), Vec::new());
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
