//! The interface between a table and its rows, which may be a `Dataset`, the author's structs or a server's pages.
//!
//! A widget links only the kind of source that it uses.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::body::Body;
use super::heading::Heading;
use super::{FilterProblem, Sort, TableColumn, TableState};
use crate::components::parts::*;
use crate::components::rows::Rows;

/// A table's rows. A position is a row's index in display order. All reads are tracked.
pub(super) trait Source: Send + Sync {
    fn listing(&self) -> &dyn Listing;

    fn headings(&self) -> Vec<Heading>;

    /// Returns the characters that each column needs.
    fn lengths(&self, in_view: Range<usize>) -> Vec<usize>;

    fn has_views(&self) -> bool;

    /// Whether the user can open a row or edit a cell, for which a finger needs more room.
    fn is_interactive(&self) -> bool;

    fn has_footer(&self) -> bool;

    /// Returns what the footer says under each column.
    fn footers(&self) -> Vec<String>;

    fn fill(self: Arc<Self>, body: Body);

    fn count_selected(&self, among: Range<usize>) -> usize;

    fn select(&self, positions: Range<usize>, is_on: bool);

    /// Returns the number of selected rows, including those that are not shown.
    fn selection_size(&self) -> usize;

    fn clear_selection(&self);

    /// Returns the selection as text, for the view state.
    fn saved_ticks(&self) -> String;

    /// Selects the saved rows again as they are loaded.
    fn restore_ticks(&self, text: String);
}

/// The rows that match the filter.
pub(super) trait Listing: Send + Sync {
    fn filter(&self) -> RwSignal<String>;

    fn sort(&self) -> RwSignal<Option<Sort>>;

    fn count(&self) -> usize;

    /// Returns how many rows are in their final place. The others are drawn as placeholders until a sort reaches them.
    fn placed(&self) -> usize {
        usize::MAX
    }

    /// Returns whether rows are still being fetched, filtered or sorted.
    fn is_busy(&self) -> bool {
        self.remote().is_some_and(Remote::is_loading)
    }

    fn filter_problem(&self) -> Option<FilterProblem> {
        None
    }

    fn remote(&self) -> Option<&dyn Remote> {
        None
    }
}

/// Rows on a server, of which only some are loaded.
pub(super) trait Remote {
    /// Starts fetching the rows that come into view. `placed_in` is the [list](Self::list_id) that the position of
    /// `rows` belongs to.
    fn follow(&self, rows: Rows, placed_in: RwSignal<String>);

    /// Returns an id that is the same for all pages of one list, and differs for any other filter or order.
    fn list_id(&self) -> String;

    /// Returns whether the rows in view are still to come.
    fn is_loading(&self) -> bool;

    /// Returns whether no page has come yet, so that the number of rows is not known.
    fn awaits_first_page(&self) -> bool;

    fn failure(&self) -> Option<String>;

    fn retry(&self);
}

pub(super) type Activate<T> = Arc<dyn Fn(T) + Send + Sync>;
type Connect<T> = dyn FnOnce(Vec<TableColumn<T>>, Option<Activate<T>>) -> Arc<dyn Source> + Send + Sync;

/// Rows of `T` with their columns, for the `data` of a [`Table`](crate::Table).
///
/// Create one with [`Records::with_columns`](crate::Records::with_columns) or [`TableState::with_columns`].
#[must_use]
pub struct TableModel<T: Send + Sync + 'static> {
    pub(super) columns: Vec<TableColumn<T>>,
    pub(super) on_activate: Option<Activate<T>>,
    pub(super) connect: Box<Connect<T>>,
}

impl<T: Send + Sync> TableModel<T> {
    /// Calls `activate` when the user clicks a row outside its controls, or presses Enter on it.
    pub fn on_activate(self, activate: impl Fn(T) + Send + Sync + 'static) -> Self {
        Self { on_activate: Some(Arc::new(activate)), ..self }
    }
}

/// The type of a [`Table`](crate::Table)'s `data` property.
///
/// A [`Dataset`](crate::Dataset), a [`TableState`] and a [`TableModel`] convert into it.
pub struct TableSource(pub(super) Arc<dyn Source>);

impl<T: Send + Sync> From<TableModel<T>> for TableSource {
    fn from(model: TableModel<T>) -> Self {
        Self((model.connect)(model.columns, model.on_activate))
    }
}

impl<D: Into<TableState>> From<D> for TableSource {
    fn from(data: D) -> Self {
        data.into().with_columns([]).into()
    }
}

impl<T: Send + Sync> fmt::Debug for TableModel<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableModel").field("columns", &self.columns).finish_non_exhaustive()
    }
}

impl fmt::Debug for TableSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableSource").finish_non_exhaustive()
    }
}
