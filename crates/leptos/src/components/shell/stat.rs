use crate::components::parts::*;

/// One figure, with its name.
#[component]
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
) -> impl IntoView {
    use_style(include_str!("stat.css"));
    let line = |text| el("dd").child(el("bdi").says(text));
    el("dl").class("mw-stat").child(el("dt").says(label)).child(line(value)).children(detail.map(line))
}
