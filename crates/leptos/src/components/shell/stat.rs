use crate::components::parts::*;

/// A single statistic with its label.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let format = use_format();
/// view! { <Stat label="Orders" value=move || format.number(1204.0) /> }
/// # }
/// ```
#[doc(alias = "KPI", alias = "metric")]
#[component(transparent)]
pub fn Stat(
    /// The name of the statistic.
    #[prop(into)]
    label: Text,
    /// The formatted value. See [`use_format`].
    #[prop(into)]
    value: Text,
    /// A line under the value, such as how it has changed.
    #[prop(optional, into)]
    detail: Option<Text>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<dl>` element.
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
