use leptos::prelude::*;

use crate::style::use_style;
use crate::words;

/// Grey lines that hold the place of content while it loads.
#[component]
pub fn Skeleton(
    /// How many lines.
    #[prop(default = 3)]
    lines: usize,
) -> impl IntoView {
    use_style(include_str!("skeleton.css"));
    view! {
        <div class="mw-skeleton" role="status" aria-busy="true" aria-label=words::LOADING.text()>
            {(0..lines).map(|_| view! { <div /> }).collect_view()}
        </div>
    }
}
