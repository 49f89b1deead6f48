use leptos::prelude::*;

use crate::style::use_style;
use crate::{Text, Tone};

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
    use_style(include_str!("alert.css"));
    view! {
        <div class="mw-alert" data-tone=tone.attribute() role=if tone == Tone::Danger { "alert" } else { "status" }>
            {title.map(|title| view! { <strong>{title.view()}</strong> })}
            {children.map(|children| children())}
        </div>
    }
}
