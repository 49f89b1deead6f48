//! Which bookings the user has chosen to see.

use mcp_widget_leptos::{Format, ViewState};
use serde::{Deserialize, Serialize};

use crate::contract::Category;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    /// `None` means the year of the tool's result.
    pub year: Option<i64>,
    pub month: Option<String>,
    pub category: Option<Category>,
}

impl ViewState for Shown {
    const KEY: &str = "shown";
}

/// Formats a month, such as "März 2026" for `2026-03`.
pub fn month_name(format: Format, month: &str) -> String {
    write_month(format, month, r#"{"month":"long","year":"numeric"}"#)
}

/// Formats a month's short name, such as "Mär".
pub fn short_month_name(format: Format, month: &str) -> String {
    write_month(format, month, r#"{"month":"short"}"#)
}

fn write_month(format: Format, month: &str, options: &str) -> String {
    format.parse_time(&format!("{month}-15")).map_or_else(|| month.into(), |moment| format.time_with(moment, options))
}
