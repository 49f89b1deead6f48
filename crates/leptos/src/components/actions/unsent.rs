use crate::CallError;
use crate::components::parts::*;
use crate::components::shell::alert;

/// An alert that explains why a message did not reach the chat, and shows its text for the user to copy.
///
/// Some hosts accept no messages at all.
///
/// ```no_run
/// # use leptos::prelude::*;
/// # use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let message = use_send_message();
/// view! {
///     <Button on_press=move || message.send("I choose tea.")>"Tea"</Button>
///     <UnsentMessage error=message.error() text="I choose tea." />
/// }
/// # }
/// ```
#[component(transparent)]
pub fn UnsentMessage(
    /// The error from sending the message. Nothing is shown while it is `None`.
    #[prop(into)]
    error: Signal<Option<CallError>>,
    /// The text of the message that was not sent.
    #[prop(into)]
    text: Text,
    /// A first line that names what was not sent.
    #[prop(optional, into)]
    title: Option<Text>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    unsent_message(error, text, title).customize(class, node_ref)
}

pub(crate) fn unsent_message(error: Signal<Option<CallError>>, text: Text, title: Option<Text>) -> El {
    use_style!("unsent.css");
    let hint = Text::from(words::COPY_MESSAGE);
    let reason = move || error.get().map(|error| format!("{error}\n{}", hint.get())).unwrap_or_default();
    // A text area would change the line endings.
    let copy = el("pre")
        .attr("tabindex", "0")
        .bind_text_with(move || error.read().as_ref().map(|_| text.get()).unwrap_or_default());
    alert(Tone::Danger, Some(title.unwrap_or_else(|| words::NOT_SENT.into())))
        .flag("hidden", move || error.read().is_none())
        .bind_text_with(reason)
        .child(copy.class("mw-unsent").attr("dir", "auto"))
}
