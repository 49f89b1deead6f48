use crate::components::parts::*;

/// A progress bar.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Progress label="Importing" value=0.25 /> }
/// # }
/// ```
#[component(transparent)]
pub fn Progress(
    /// The label that names the work.
    #[prop(into)]
    label: Text,
    /// The completed fraction, from 0 to 1. Without it, the bar is indeterminate.
    #[prop(optional, into)]
    value: MaybeProp<f64>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("progress.css");
    let id = unique_id();
    let format = use_format();
    let done = move || value.get().filter(|done| !done.is_nan()).map(|done| done.clamp(0.0, 1.0));
    let percent = move || done().map(|done| ((done * 100.0).round() as u32).to_string());
    let figure = move || done().map(|done| format.number_with(done, r#"{"style":"percent"}"#)).unwrap_or_default();
    let bar = div("mw-progress-bar")
        .role("progressbar")
        .attr("aria-labelledby", &id)
        .bind_attr("aria-valuenow", percent)
        .bind_attr("style", move || percent().map(|percent| format!("--mw-done:{percent}%")));
    div("mw-progress")
        .child(el("span").attr("id", &id).bind_text(label))
        .child(el("span").bind_text_with(figure))
        .child(bar)
        .customize(class, node_ref)
}
