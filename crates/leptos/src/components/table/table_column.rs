use std::fmt;
use std::sync::Arc;

use mcp_widget::Decimal;

use super::cells::{Shown, sum_of_numbers};
use super::{Cell, Column};
use crate::Format;
use crate::components::parts::*;

/// What a column has under it.
#[derive(Clone, Copy)]
pub(super) enum Footer {
    Text(Text),
    /// With the function that adds up, so that a widget without sums does not carry it.
    Sum(fn(Shown<'_>, &mut dyn Iterator<Item = u32>) -> String),
}

pub(super) trait CellEditing<T: Send + Sync + 'static>: Send + Sync {
    /// Makes `cell` editable, and gives the element that is to show its value meanwhile.
    fn attach(self: Arc<Self>, cell: El, row: Signal<T>, row_id: String) -> El;
}

/// Where a cell's content stands, along the direction of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// The usual place of text.
    Start,
    /// The middle.
    Center,
    /// The usual place of numbers.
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

/// How a [`Table`](crate::Table) shows one column of rows of `T`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # #[derive(Clone)] struct Order { customer: String, total: f64, is_paid: bool }
/// # fn columns() -> [TableColumn<Order>; 3] {
/// [
///     TableColumn::new("Customer").width("2fr").text(|order: &Order| order.customer.clone()),
///     TableColumn::new("Total").number(|order: &Order| order.total).format(r#"{"style":"currency","currency":"EUR"}"#),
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

/// Exact amounts. The column's values are only near them, which is enough to sort and filter by.
pub(super) struct Money<T> {
    /// The text of the sum of some rows, or `None` if none of them has an amount.
    pub write_sum: Box<WriteSum<T>>,
}

/// What an author has said of a column, whatever its rows are.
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
    /// The name is its heading, and what a filter and a server's sort call it.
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

    /// Gives it values of text, which it shows, sorts and filters.
    pub fn text(self, value: impl Fn(&T) -> String + Send + Sync + 'static) -> Self {
        Self { values: Some(Box::new(move |name, rows| Column::texts(name, rows.iter().map(&value)))), ..self }
    }

    /// Gives it values of `f64` or `Option<f64>`.
    pub fn number<N: Into<Option<f64>>>(self, value: impl Fn(&T) -> N + Send + Sync + 'static) -> Self {
        Self { values: Some(Box::new(move |name, rows| Column::numbers(name, rows.iter().map(&value)))), ..self }
    }

    /// Gives it values of `i64` or `Option<i64>`, which stay exact.
    pub fn integer<N: Into<Option<i64>>>(self, value: impl Fn(&T) -> N + Send + Sync + 'static) -> Self {
        let values = move |name: &str, rows: &[T]| {
            let cells = rows.iter().map(|row| value(row).into().map_or(Cell::Null, Cell::Integer));
            Column::cells(name, cells).taken_for_numbers()
        };
        Self { values: Some(Box::new(values)), ..self }
    }

    /// Gives it amounts of a currency such as `EUR`, as [`Decimal`] or `Option<Decimal>`. They are shown and
    /// [added up](Self::sum) exactly, and are sorted and filtered by their first 15 digits.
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

    /// Shows its numbers as [`Column::format`] does.
    pub fn format(self, options: impl Into<String>) -> Self {
        Self { format: Some(options.into()), ..self }
    }

    /// Shows a view in each cell, in place of the value. It is made again when a signal that `view` itself has read
    /// changes. So read the row in closures inside the view, and a button there keeps the focus when the row changes.
    pub fn view<V: IntoView + 'static>(self, view: impl Fn(Signal<T>) -> V + Send + Sync + 'static) -> Self {
        Self { view: Some(Arc::new(move |row| view(row).into_any())), ..self }
    }

    /// Shown in place of its name.
    pub fn heading(mut self, heading: impl Into<Text>) -> Self {
        self.look.heading = Some(heading.into());
        self
    }

    /// Keeps the heading for screen readers alone, as over a column of menus.
    pub fn hide_heading(mut self) -> Self {
        self.look.hides_heading = true;
        self
    }

    /// A length such as `8rem`, a share of the room such as `2fr`, or both, as in `minmax(8rem, 2fr)`.
    pub fn width(mut self, width: impl Into<String>) -> Self {
        self.look.width = Some(width.into());
        self
    }

    /// By default numbers stand at the end, and all else at the start.
    pub fn align(mut self, align: Align) -> Self {
        self.look.align = Some(align);
        self
    }

    /// Shows a text under the column, in a footer that stays in view. Use it for a total that the server has worked out,
    /// or for the word before the totals.
    #[doc(alias = "total")]
    pub fn footer(mut self, text: impl Into<Text>) -> Self {
        self.look.footer = Some(Footer::Text(text.into()));
        self
    }

    /// Shows in the footer the sum of the rows that meet the filter. A table of a server's pages has only some rows, so
    /// it refuses this with a panic. Give it a [`footer`](Self::footer) instead.
    pub fn sum(mut self) -> Self {
        self.look.footer = Some(Footer::Sum(sum_of_numbers));
        self
    }

    /// Leaves it out while the table is narrower than this many pixels. The table then has a button that shows it.
    pub fn hide_below(mut self, pixels: u32) -> Self {
        self.look.hide_below = pixels;
        self
    }

    /// Whether its heading sorts. By default it does if the column has values. Only a server can sort without them.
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

    /// Gives `cell` the author's editor and view. Without a view, it returns the element that is to show the value.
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
