use super::table_column::{Align, ColumnOptions};
use crate::components::parts::*;

/// A column as the table lays it out.
#[derive(Clone, PartialEq)]
pub(super) struct Heading {
    /// The column's index among all columns, including hidden ones.
    pub column: usize,
    pub name: String,
    pub title: String,
    pub hides_title: bool,
    pub width: Option<String>,
    pub hide_below: u32,
    pub align: Align,
    pub is_numeric: bool,
    pub is_sortable: bool,
}

impl Heading {
    pub fn new(column: usize, name: &str, look: &ColumnOptions, is_numeric: bool, is_sortable: bool) -> Self {
        Self {
            column,
            name: name.into(),
            title: look.heading.map_or_else(|| name.into(), |heading| heading.get()),
            hides_title: look.hides_heading,
            width: look.width.clone(),
            hide_below: look.hide_below,
            align: look.align.unwrap_or(if is_numeric { Align::End } else { Align::Start }),
            is_numeric,
            is_sortable,
        }
    }

    pub fn has_share(&self) -> bool {
        self.width.as_ref().is_some_and(|width| width.contains("fr"))
    }

    /// Returns the column's CSS grid track for content of `length` characters. If the author has given other columns
    /// `fr` widths, a column without a width counts as `1fr`.
    pub fn track(&self, length: usize, is_beside_shares: bool) -> String {
        let length = length.max((self.title.chars().count() + 3).min(28));
        let share = if is_beside_shares { 1 } else { length };
        match &self.width {
            Some(share) if share.ends_with("fr") => format!("minmax(96px,{share})"),
            Some(width) => width.clone(),
            None => format!("minmax(calc({length}ch + 2 * var(--mw-space-md)),{share}fr)"),
        }
    }

    pub fn cell(&self, class: &str, role: &str) -> El {
        let cell = div(class).role(role).attr("data-column", &self.name).attr("data-align", self.align.attribute());
        cell.set("data-number", self.is_numeric.then_some(""));
        cell
    }
}
