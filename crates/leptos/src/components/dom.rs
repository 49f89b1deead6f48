//! Small DOM helpers for ids, focus and input events.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use gloo_utils::document_element;
use web_sys::{KeyboardEvent, MouseEvent};

use super::element::El;

/// Returns a new id, for linking an element to its label.
pub(crate) fn unique_id() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("mw-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// Whether a key belongs to an input method. Safari ends the composition before the Enter that confirms it, and
/// marks that key only by its code.
pub(crate) fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// Returns whether a click is the second of a double click, which may land on something that the first revealed. Not
/// every browser counts taps, so a tap is compared with the previous one.
pub(crate) fn is_second_click(click: &MouseEvent) -> bool {
    const DOUBLE_TAP_MILLIS: f64 = 350.0;
    const DOUBLE_TAP_PIXELS: u32 = 16;
    thread_local! {
        static LAST_TAP: Cell<Option<(f64, i32, i32)>> = const { Cell::new(None) };
    }
    if click.detail() > 1 {
        return true;
    }
    if !js_sys::Reflect::get(click, &"pointerType".into()).is_ok_and(|pointer| pointer == "touch") {
        return false;
    }
    let tap = (click.time_stamp(), click.screen_x(), click.screen_y());
    LAST_TAP.replace(Some(tap)).is_some_and(|last| {
        // One click may pass several listeners.
        let is_soon = tap.0 > last.0 && tap.0 - last.0 < DOUBLE_TAP_MILLIS;
        is_soon && tap.1.abs_diff(last.1).max(tap.2.abs_diff(last.2)) <= DOUBLE_TAP_PIXELS
    })
}

/// Returns the step for the left or right arrow key, which is reversed in right-to-left text.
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
