//! Lets the user send the model context as a chat message, in hosts that refuse model context.

use crate::actions::use_send_message;
use crate::components::actions::unsent_message;
use crate::components::parts::*;
use crate::host::use_app;

/// Shows a notice at the end of the widget while `refused`, the text of the context, is not empty. Once it is
/// dismissed, it stays away.
pub(super) fn offer_to_tell_chat(refused: Text) {
    let app = use_app();
    let is_dismissed = RwSignal::new(false);
    let told = RwSignal::new(String::new());
    let is_shown = Cached::new(move || {
        let text = refused.get();
        !is_dismissed.get() && !text.is_empty() && text != *told.read()
    });
    effect(move || {
        if is_shown.get() {
            let notice = untrack(|| notice(refused, told, is_dismissed));
            let _ = app.root().append_child(notice.node());
            on_cleanup(move || notice.node().remove());
        }
    });
}

fn notice(text: Text, told: RwSignal<String>, is_dismissed: RwSignal<bool>) -> El {
    use_style!("tell_chat.css");
    let being_sent = RwSignal::new(String::new());
    let message = use_send_message().on_success(move |()| told.set(being_sent.get()));
    let send = move || {
        being_sent.set(text.get());
        message.send(text.get());
    };
    div("mw-tell-chat")
        .child(el("span").role("status").bind_text(Text::from(words::MODEL_NOT_TOLD)))
        .child(
            button(el("button"), Variant::Secondary, message.pending(), send).bind_text(Text::from(words::TELL_CHAT)),
        )
        .child(single_icon_button(icon::CROSS, Text::from(words::DISMISS), false.into(), move || {
            is_dismissed.set(true)
        }))
        .child(unsent_message(message.error(), text, None))
}
