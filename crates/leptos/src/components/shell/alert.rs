use crate::components::parts::*;

/// A message that stands out. Screen readers announce it; one of [`Tone::Danger`] interrupts them.
#[component]
pub fn Alert(
    /// Its colour.
    #[prop(optional)]
    tone: Tone,
    /// A first line in bold.
    #[prop(optional, into)]
    title: Option<Text>,
    /// The message.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let alert = alert(tone, title);
    match children {
        Some(children) => alert.view(children()),
        None => alert,
    }
}

pub(crate) fn alert(tone: Tone, title: Option<Text>) -> El {
    use_style(include_str!("alert.css"));
    div("mw-alert")
        .attr("data-tone", tone.attribute())
        .role(if tone == Tone::Danger { "alert" } else { "status" })
        .children(title.map(|title| el("strong").says(title)))
}
