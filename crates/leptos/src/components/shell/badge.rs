use crate::components::parts::*;

/// A short label in a pill, such as a status.
#[component]
pub fn Badge(
    /// Its colour.
    #[prop(optional)]
    tone: Tone,
    /// Its text.
    children: Children,
) -> impl IntoView {
    use_style(include_str!("badge.css"));
    el("span").class("mw-badge").attr("data-tone", tone.attribute()).view(children())
}
