use crate::components::parts::*;

/// A message that stands out. Screen readers announce it; one of [`Tone::Danger`] interrupts them.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Alert tone=Tone::Warning title="Almost full">"Two seats are left."</Alert> }
/// # }
/// ```
#[component(transparent)]
pub fn Alert(
    /// Its colour.
    #[prop(optional)]
    tone: Tone,
    /// A first line in bold.
    #[prop(optional, into)]
    title: Option<Text>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<div>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The message.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    alert(tone, title).optional_view(children.map(untrack)).customize(class, node_ref)
}

pub(crate) fn alert(tone: Tone, title: Option<Text>) -> El {
    use_style!("alert.css");
    div("mw-alert")
        .attr("data-tone", tone.attribute())
        .role(if tone == Tone::Danger { "alert" } else { "status" })
        .children(title.map(|title| el("strong").class("mw-alert-title").bind_text(title)))
}
