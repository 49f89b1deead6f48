//! Line icons on a grid of 16.

use leptos::prelude::*;

use crate::Text;
use crate::style::use_style;

pub(crate) const BACK: &str = "M10 3 5 8l5 5";
pub(crate) const FORWARD: &str = "m6 3 5 5-5 5";
pub(crate) const CHECK: &str = "m3 8.5 3.5 3.5 6.5-8";
pub(crate) const SEARCH: &str = "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0m-1.2 3.3L14 14";
pub(crate) const FULLSCREEN: &str = "M9.5 2.5h4v4m0-4-4 4m-3 7h-4v-4m0 4 4-4";
pub(crate) const EXIT_FULLSCREEN: &str = "M13.5 6.5h-4v-4m0 4 4-4m-11 7h4v4m0-4-4 4";

pub(crate) fn icon(path: Text) -> AnyView {
    use_style(include_str!("icon.css"));
    let points_along_text = matches!(&*untrack(|| path.get()), BACK | FORWARD);
    let class = if points_along_text { "mw-icon mw-mirrored" } else { "mw-icon" };
    view! { <svg class=class viewBox="0 0 16 16" aria-hidden="true"><path d=path.view() /></svg> }.into_any()
}
