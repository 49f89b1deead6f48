use crate::components::parts::*;

/// A layout that arranges its children in a column, a wrapping row or a grid.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Stack row=true gap=8><Badge>"New"</Badge><Badge>"Urgent"</Badge></Stack> }
/// # }
/// ```
#[component(transparent)]
pub fn Stack(
    /// Arranges the children in a row instead of a column.
    #[prop(optional)]
    row: bool,
    /// Arranges the children in a grid of equal columns, each at least this many pixels wide.
    #[prop(optional)]
    column_width: Option<u32>,
    /// The space between children, in pixels.
    #[prop(default = 12)]
    gap: u32,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The content.
    children: Children,
) -> impl IntoView {
    use_style!("stack.css");
    let flow = match column_width {
        Some(_) => "grid",
        None if row => "row",
        None => "column",
    };
    let style = format!("--mw-gap:{gap}px;--mw-column:{}px", column_width.unwrap_or_default());
    div("mw-stack").attr("data-flow", flow).attr("style", &style).view(untrack(children)).customize(class, node_ref)
}
