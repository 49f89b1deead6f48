use crate::components::parts::*;

/// A short label in a pill, such as a status.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Badge tone=Tone::Success>"Paid"</Badge> }
/// # }
/// ```
#[component(transparent)]
pub fn Badge(
    /// The tone, which sets the colour.
    #[prop(optional)]
    tone: Tone,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<span>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The badge's text.
    children: Children,
) -> impl IntoView {
    use_style!("badge.css");
    span("mw-badge").attr("data-tone", tone.attribute()).view(untrack(children)).customize(class, node_ref)
}
