use std::fmt;
use std::sync::Arc;

use mcp_widget::Decimal;

use super::cells::{Shown, sum_of_numbers};
use super::{Cell, Column};
use crate::Format;
use crate::components::parts::*;

/// The content of a column's footer.
#[derive(Clone, Copy)]
pub(super) enum Footer {
    Text(Text),
    /// A sum. It holds the function that adds, so that a widget without sums does not link that code.
    Sum(fn(Shown<'_>, &mut dyn Iterator<Item = u32>) -> String),
}

pub(super) trait CellEditing<T: Send + Sync + 'static>: Send + Sync {
    /// Makes `cell` editable, and returns the element that shows its value while it is closed.
    fn attach(self: Arc<Self>, cell: El, row: Signal<T>, row_id: String) -> El;
}

/// The alignment of a cell's content, relative to the text direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Aligned to the start, which is the default for text.
    Start,
    /// Centred.
    Center,
    /// Aligned to the end, which is the default for numbers.
    End,
}

impl Align {
    pub(super) fn attribute(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Center => "center",
            Self::End => "end",
        }
    }
}

/// The definition of one column of a [`Table`](crate::Table) whose rows have type `T`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # #[derive(Clone)] struct Order { customer: String, total: f64, is_paid: bool }
/// # fn columns() -> [TableColumn<Order>; 3] {
/// [
///     TableColumn::new("Customer").width("2fr").text(|order: &Order| order.customer.clone()),
///     TableColumn::new("Total")
///         .number(|order: &Order| order.total)
///         .format(r#"{"style":"currency","currency":"EUR"}"#),
///     TableColumn::new("State").view(|order: Signal<Order>| {
///         view! { <Badge>{move || if order.read().is_paid { "Paid" } else { "Due" }}</Badge> }
///     }),
/// ]
/// # }
/// ```
#[must_use]
pub struct TableColumn<T: Send + Sync + 'static> {
    pub(super) name: String,
    pub(super) look: ColumnOptions,
    pub(super) format: Option<String>,
    values: Option<Box<Values<T>>>,
    view: Option<Arc<Draw<T>>>,
    pub(super) money: Option<Money<T>>,
    pub(super) editing: Option<Arc<dyn CellEditing<T>>>,
}

/// A column's exact amounts. Its values are float approximations, which are enough for sorting and filtering.
pub(super) struct Money<T> {
    /// The text of the sum of some rows, or `None` if none of them has an amount.
    pub write_sum: Box<WriteSum<T>>,
}

/// The column options that do not depend on the row type.
#[derive(Clone, Default)]
pub(super) struct ColumnOptions {
    pub heading: Option<Text>,
    pub hides_heading: bool,
    pub width: Option<String>,
    pub align: Option<Align>,
    pub hide_below: u32,
    pub sortable: Option<bool>,
    pub footer: Option<Footer>,
}

type Values<T> = dyn Fn(&str, &[T]) -> Column + Send + Sync;
type WriteSum<T> = dyn Fn(&[T], Format) -> Option<String> + Send + Sync;
type Draw<T> = dyn Fn(Signal<T>) -> AnyView + Send + Sync;

impl<T: Send + Sync + 'static> TableColumn<T> {
    /// Creates a column. The name is its heading, and also identifies it in filters and in a server's sort.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            look: ColumnOptions::default(),
            format: None,
            values: None,
            view: None,
            money: None,
            editing: None,
        }
    }

    /// Sets the column's text value, which the table shows, sorts and filters.
    pub fn text(self, value: impl Fn(&T) -> String + Send + Sync + 'static) -> Self {
        Self { values: Some(Box::new(move |name, rows| Column::texts(name, rows.iter().map(&value)))), ..self }
    }

    /// Sets the column's value as `f64` or `Option<f64>`.
    pub fn number<N: Into<Option<f64>>>(self, value: impl Fn(&T) -> N + Send + Sync + 'static) -> Self {
        Self { values: Some(Box::new(move |name, rows| Column::numbers(name, rows.iter().map(&value)))), ..self }
    }

    /// Sets the column's value as `i64` or `Option<i64>`, which stays exact.
    pub fn integer<N: Into<Option<i64>>>(self, value: impl Fn(&T) -> N + Send + Sync + 'static) -> Self {
        let values = move |name: &str, rows: &[T]| {
            let cells = rows.iter().map(|row| value(row).into().map_or(Cell::Null, Cell::Integer));
            Column::cells(name, cells).taken_for_numbers()
        };
        Self { values: Some(Box::new(values)), ..self }
    }

    /// Sets the column's value as a [`Decimal`] or `Option<Decimal>` amount of a currency, such as `EUR`.
    ///
    /// Amounts are shown and [summed](Self::sum) exactly, and are sorted and filtered by their first 15 digits.
    #[doc(alias = "currency")]
    pub fn money<N: Into<Option<Decimal>>>(
        self,
        currency: impl Into<Text>,
        value: impl Fn(&T) -> N + Send + Sync + 'static,
    ) -> Self {
        let currency = currency.into();
        let amount = Arc::new(move |row: &T| value(row).into());
        let added = amount.clone();
        let write_sum = move |rows: &[T], format: Format| {
            let sum = rows.iter().filter_map(&*added).reduce(Decimal::saturating_add)?;
            Some(format.money(sum, &currency.get()))
        };
        let nearest = move |row: &T| amount(row).map(|amount: Decimal| js_sys::parse_float(&amount.to_string()));
        Self { money: Some(Money { write_sum: Box::new(write_sum) }), ..self.number(nearest) }
    }

    /// Formats the column's numbers as [`Column::format`] does.
    ///
    /// # Panics
    ///
    /// A table that shows the column panics if `options` is not valid JSON, or if `Intl.NumberFormat` rejects it.
    pub fn format(self, options: impl Into<String>) -> Self {
        Self { format: Some(options.into()), ..self }
    }

    /// Shows a custom view in each cell instead of the value.
    ///
    /// The view is recreated when a signal that `view` itself read changes. Read the row in closures inside the view,
    /// so that a button there keeps the focus when the row changes.
    pub fn view<V: IntoView + 'static>(self, view: impl Fn(Signal<T>) -> V + Send + Sync + 'static) -> Self {
        Self { view: Some(Arc::new(move |row| view(row).into_any())), ..self }
    }

    /// Sets a heading to show instead of the column's name.
    pub fn heading(mut self, heading: impl Into<Text>) -> Self {
        self.look.heading = Some(heading.into());
        self
    }

    /// Hides the heading visually but keeps it for screen readers, for example over a column of menus.
    pub fn hide_heading(mut self) -> Self {
        self.look.hides_heading = true;
        self
    }

    /// Sets the width as a length such as `8rem`, a share such as `2fr`, or both, as in `minmax(8rem, 2fr)`.
    pub fn width(mut self, width: impl Into<String>) -> Self {
        self.look.width = Some(width.into());
        self
    }

    /// Sets the alignment. By default, numbers are aligned to the end and everything else to the start.
    pub fn align(mut self, align: Align) -> Self {
        self.look.align = Some(align);
        self
    }

    /// Shows text under the column, in a footer that stays in view.
    ///
    /// Use this for a total that the server has computed, or to label the totals.
    #[doc(alias = "total")]
    pub fn footer(mut self, text: impl Into<Text>) -> Self {
        self.look.footer = Some(Footer::Text(text.into()));
        self
    }

    /// Shows the sum of the rows that match the filter in the footer.
    ///
    /// # Panics
    ///
    /// A table with server-side rows panics, because it has only some of them. Pass the server's total to
    /// [`footer`](Self::footer) instead.
    pub fn sum(mut self) -> Self {
        self.look.footer = Some(Footer::Sum(sum_of_numbers));
        self
    }

    /// Hides the column while the table is narrower than `pixels`. The table then has a button that shows it.
    pub fn hide_below(mut self, pixels: u32) -> Self {
        self.look.hide_below = pixels;
        self
    }

    /// Sets whether the heading sorts the table.
    ///
    /// By default it does if the column has values. Only a server can sort by a column without values.
    pub fn sortable(mut self, sortable: bool) -> Self {
        self.look.sortable = Some(sortable);
        self
    }

    pub(super) fn has_values(&self) -> bool {
        self.values.is_some()
    }

    pub(super) fn has_view(&self) -> bool {
        self.view.is_some()
    }

    pub(super) fn values_of(&self, rows: &[T]) -> Column {
        let mut column = match &self.values {
            Some(values) => values(&self.name, rows),
            None => Column::cells(&self.name, rows.iter().map(|_| Cell::Null)),
        };
        column.format.clone_from(&self.format);
        column
    }

    /// Adds the author's editor and view to `cell`. Without a view, returns the element that should show the value.
    pub(super) fn prepare(&self, cell: El, row: Signal<T>, row_id: &dyn Fn() -> String) -> Option<El> {
        let shown = match &self.editing {
            Some(editing) => editing.clone().attach(cell, row, row_id()),
            None => cell,
        };
        let Some(view) = self.view.clone() else { return Some(shown) };
        shown.attr("data-view", "").redraw(move |shown| shown.view(view(row)));
        None
    }
}

impl<T: Send + Sync> fmt::Debug for TableColumn<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableColumn").field("name", &self.name).finish_non_exhaustive()
    }
}
