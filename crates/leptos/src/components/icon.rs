//! Line icons, as SVG paths on a 16 by 16 grid.

use super::element::{El, svg};
use crate::style::use_style;

pub(crate) const BACK: &str = "M10 3 5 8l5 5";
pub(crate) const FORWARD: &str = "m6 3 5 5-5 5";
pub(crate) const UP: &str = "M8 13V3M4 7l4-4 4 4";
pub(crate) const CHECK: &str = "m3 8.5 3.5 3.5 6.5-8";
pub(crate) const CROSS: &str = "m4 4 8 8m0-8-8 8";
pub(crate) const DOWN: &str = "m4 6 4 4 4-4";
pub(crate) const MORE: &str =
    "M2.5 8a.5.5 0 1 0 1 0 .5.5 0 1 0-1 0m5 0a.5.5 0 1 0 1 0 .5.5 0 1 0-1 0m5 0a.5.5 0 1 0 1 0 .5.5 0 1 0-1 0";
pub(crate) const PLUS: &str = "M8 3v10M3 8h10";
pub(crate) const MINUS: &str = "M3 8h10";
pub(crate) const UNFOLD: &str = "m5 5.5 3-3 3 3m-6 5 3 3 3-3";
pub(crate) const CALENDAR: &str = "M2.5 3.5h11v10h-11zm0 3.5h11M5.5 2v2.5m5-2.5v2.5";
pub(crate) const DOWNLOAD: &str = "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10";
pub(crate) const SEARCH: &str = "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0m-1.2 3.3L14 14";
pub(crate) const COLUMNS: &str = "M2 3h12v10H2zm4 0v10m4-10v10";
pub(crate) const FULLSCREEN: &str = "M9.5 2.5h4v4m0-4-4 4m-3 7h-4v-4m0 4 4-4";
pub(crate) const EXIT_FULLSCREEN: &str = "M13.5 6.5h-4v-4m0 4 4-4m-11 7h4v4m0-4-4 4";
pub(crate) const PIP: &str = "M13.5 7V3.5h-11v9H6M8.5 9.5h6v4h-6z";
pub(crate) const EXIT_PIP: &str = "M13.5 7V3.5h-11v9H6M8.5 9.5h6v4h-6zM5 8V6h2";

pub(crate) fn icon(path: &str) -> El {
    use_style!("icon.css");
    let points_along_text = matches!(path, BACK | FORWARD);
    svg("svg")
        .class(if points_along_text { "mw-icon mw-mirrored" } else { "mw-icon" })
        .attr("viewBox", "0 0 16 16")
        .attr("aria-hidden", "true")
        .child(svg("path").attr("d", path))
}
