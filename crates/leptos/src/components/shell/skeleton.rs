use crate::components::parts::*;

/// Grey lines that hold the place of content while it loads.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Skeleton lines=2 /> }
/// # }
/// ```
#[component(transparent)]
pub fn Skeleton(
    /// How many lines.
    #[prop(default = 3)]
    lines: usize,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<div>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    skeleton(lines).customize(class, node_ref)
}

pub(super) fn skeleton(lines: usize) -> El {
    use_style!("skeleton.css");
    div("mw-skeleton")
        .role("status")
        .attr("aria-busy", "true")
        .bind_attr_text("aria-label", Text::from(words::LOADING))
        .children((0..lines).map(|_| el("div")))
}
