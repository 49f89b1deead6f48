//! Small facts about the page.

use std::sync::atomic::{AtomicU32, Ordering};

use gloo_utils::document_element;
use web_sys::KeyboardEvent;

use super::element::El;

/// For tying elements to their labels.
pub(crate) fn unique_id() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("mw-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// Whether a key belongs to an input method. Safari ends the composition before the Enter that confirms it, and
/// marks that key only by its code.
pub(crate) fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// The step that the left or right arrow key takes through things that are laid out along the text.
pub(crate) fn arrow_step(key: &str) -> Option<isize> {
    let rightward = match key {
        "ArrowRight" => 1,
        "ArrowLeft" => -1,
        _ => return None,
    };
    Some(if document_element().get_attribute("dir").as_deref() == Some("rtl") { -rightward } else { rightward })
}

/// Whether the user is in `element` now. If they have gone on to the chat, the focus must not be taken from there.
pub(crate) fn has_focus(element: &El) -> bool {
    let document = gloo_utils::document();
    document.has_focus() == Ok(true) && element.node().contains(document.active_element().as_deref())
}
