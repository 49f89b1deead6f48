use crate::components::parts::*;

/// Lays its children out in a column, or in a row that wraps.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Stack row=true gap=8><Badge>"New"</Badge><Badge>"Urgent"</Badge></Stack> }
/// # }
/// ```
#[component(transparent)]
pub fn Stack(
    /// A row, in place of a column.
    #[prop(optional)]
    row: bool,
    /// Columns of equal width, as many as fit with at least this many pixels each.
    #[prop(optional)]
    column_width: Option<u32>,
    /// The space between children, in pixels.
    #[prop(default = 12)]
    gap: u32,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<div>`.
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
