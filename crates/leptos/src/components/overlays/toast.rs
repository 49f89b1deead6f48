use std::time::Duration;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, HtmlElement};

use crate::components::parts::*;
use crate::reactive::hold;

const DURATION: Duration = Duration::from_secs(6);

/// A brief notification, which screen readers announce.
///
/// Inline, the toast takes up space in the layout, so that it covers nothing in a short frame. In full screen, it
/// floats at the bottom.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let message = RwSignal::new(None);
/// view! {
///     <Button on_press=move || message.set(Some("Copied".into()))>"Copy"</Button>
///     <Toast message tone=Tone::Success />
/// }
/// # }
/// ```
///
/// The toast disappears after 6 seconds, unless it has actions, has [`Tone::Danger`], or is hovered or focused.
#[doc(alias = "snackbar", alias = "notification")]
#[component(transparent)]
pub fn Toast(
    /// The message. Setting one shows the toast, which resets it to `None` when it disappears.
    #[prop(into)]
    message: Bind<Option<String>>,
    /// The tone, which sets the colour.
    #[prop(optional, into)]
    tone: Signal<Tone>,
    /// How long each message stays, even if the toast has actions or [`Tone::Danger`].
    #[prop(optional)]
    duration: Option<Duration>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The toast's actions, such as an undo button.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    use_style!("toast.css");
    let is_pointed_at = RwSignal::new(false);
    let is_focused = RwSignal::new(false);
    let has_actions = children.is_some();
    let is_open = move || message.get().is_some();
    let toast = Stored::new(div("mw-toast"));
    let came_from = StoredValue::new_local(None::<HtmlElement>);
    let on_focus = move |event: &FocusEvent| {
        is_focused.set(true);
        let last = event.related_target().map(JsCast::unchecked_into::<HtmlElement>);
        if !toast.read().node().contains(last.as_ref().map(AsRef::as_ref)) {
            came_from.set_value(last);
        }
    };
    effect(move || {
        if !is_open() {
            if let Some(last) = came_from.get_value().filter(|_| has_focus(&toast.read())) {
                let _ = last.focus();
            }
            // An element that is hidden is not told that the pointer or the focus has left it.
            is_pointed_at.set(false);
            is_focused.set(false);
            return;
        }
        let is_brief = !has_actions && tone.get() != Tone::Danger;
        if let Some(duration) = duration.or(is_brief.then_some(DURATION))
            && !is_pointed_at.get()
            && !is_focused.get()
        {
            let millis = duration.as_millis().min(i32::MAX as u128) as u32;
            hold(Timeout::new(millis, move || message.set(None)));
        }
    });
    // A screen reader announces changes only in a live region that it already knows, so this one is never hidden.
    let text =
        el("bdi").class("mw-toast-message").role("status").bind_text_with(move || message.get().unwrap_or_default());
    let actions = div("mw-toast-actions")
        .flag("hidden", move || !is_open())
        .optional_view(children.map(untrack))
        .child(single_icon_button(icon::CROSS, Text::from(words::DISMISS), false.into(), move || message.set(None)));
    toast
        .get()
        .flag("data-open", is_open)
        .bind_attr("data-tone", move || Some(tone.get().attribute().into()))
        .listen("pointerenter", move || is_pointed_at.set(true))
        .listen("pointerleave", move || is_pointed_at.set(false))
        .on("focusin", on_focus)
        .listen("focusout", move || is_focused.set(false))
        .child(text)
        .child(actions)
        .customize(class, node_ref)
}
