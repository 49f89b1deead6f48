use crate::components::parts::*;

/// One figure, with its name.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let format = use_format();
/// view! { <Stat label="Orders" value=move || format.number(1204.0) /> }
/// # }
/// ```
#[component(transparent)]
pub fn Stat(
    /// What the figure is.
    #[prop(into)]
    label: Text,
    /// The figure. See [`use_format`].
    #[prop(into)]
    value: Text,
    /// A line under it, such as how it has changed.
    #[prop(optional, into)]
    detail: Option<Text>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<dl>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("stat.css");
    let line = |part, text| el("dd").class(part).child(el("bdi").bind_text(text));
    el("dl")
        .class("mw-stat")
        .child(el("dt").class("mw-stat-label").bind_text(label))
        .child(line("mw-stat-value", value))
        .children(detail.map(|detail| line("mw-stat-detail", detail)))
        .customize(class, node_ref)
}
