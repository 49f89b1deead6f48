use crate::components::parts::*;

/// A highlighted message. Screen readers announce it, and interrupt their speech for [`Tone::Danger`].
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Alert tone=Tone::Warning title="Almost full">"Two seats are left."</Alert> }
/// # }
/// ```
#[component(transparent)]
pub fn Alert(
    /// The tone, which sets the colour.
    #[prop(optional)]
    tone: Tone,
    /// A first line in bold.
    #[prop(optional, into)]
    title: Option<Text>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The alert's message.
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
