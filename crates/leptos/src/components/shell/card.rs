use crate::components::parts::*;

/// A container for a view, with padding, an optional heading, and its children in a column.
///
/// Outside inline mode, a list among the children takes the remaining height.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Card title="Orders" actions=|| view! { <Toolbar fullscreen=true /> }>"None yet."</Card> }
/// # }
/// ```
#[component(transparent)]
pub fn Card(
    /// The heading.
    #[prop(optional, into)]
    title: Option<Text>,
    /// A line under the heading.
    #[prop(optional, into)]
    subtitle: Option<Text>,
    /// Controls at the end of the heading's row, such as a [`Toolbar`](crate::Toolbar).
    #[prop(optional, into)]
    actions: Option<ViewFnOnce>,
    /// Draws a border. Leave it off on the outermost card, which the host frames.
    #[prop(optional)]
    bordered: bool,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The content.
    children: Children,
) -> impl IntoView {
    use_style!("card.css");
    let header = (title.is_some() || subtitle.is_some() || actions.is_some()).then(|| {
        let heading = el("div")
            .children(title.map(|title| el("h2").class("mw-card-title").child(el("bdi").bind_text(title))))
            .children(subtitle.map(|subtitle| el("p").class("mw-card-subtitle").child(el("bdi").bind_text(subtitle))));
        div("mw-card-header").child(heading).optional_view(actions.map(|actions| untrack(|| actions.run())))
    });
    let card = div("mw-card").children(header).view(untrack(children));
    card.set("data-bordered", bordered.then_some(""));
    card.customize(class, node_ref)
}
