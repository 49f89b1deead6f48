use crate::components::parts::*;

/// A loading placeholder of grey lines.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Skeleton lines=2 /> }
/// # }
/// ```
#[component(transparent)]
pub fn Skeleton(
    /// The number of lines.
    #[prop(default = 3)]
    lines: usize,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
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
