//! Turns the browser's events into egui's.
//!
//! The browser must be told at once whether the view has used a key or the wheel, or else the chat gets it. So those
//! events draw a frame in their handler, and read its outcome.

mod keyboard;
mod pointer;
pub(crate) mod state;
mod transfer;

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use mcp_widget::canvas::Canvas;
use wasm_bindgen::JsCast;
use web_sys::EventTarget;

use crate::Surface;
use crate::surface::Shared;

pub(crate) fn listen(surface: &Surface, canvas: &Canvas) -> Vec<EventListener> {
    let shared = Rc::downgrade(&surface.0);
    canvas.on_pointer(move |event| _ = shared.upgrade().inspect(|shared| pointer::on_pointer(shared, event)));
    let root = &surface.0.page.root;
    // A browser sends the clipboard's events to the body while a canvas has the focus.
    let document = &gloo_utils::document();
    vec![
        on(surface, root, "wheel", pointer::on_wheel),
        on(surface, root, "mousedown", pointer::on_mouse_down),
        on(surface, root, "contextmenu", |_, event: &web_sys::Event| event.prevent_default()),
        on(surface, root, "keydown", keyboard::on_key_down),
        on(surface, root, "keyup", keyboard::on_key_up),
        on(surface, root, "input", keyboard::on_input),
        on(surface, root, "compositionupdate", keyboard::on_composition_update),
        on(surface, root, "compositionend", keyboard::on_composition_end),
        on(surface, root, "focusin", |_, _: &web_sys::Event| ()),
        on(surface, root, "focusout", keyboard::on_focus_out),
        on(surface, document, "copy", transfer::on_copy_or_cut),
        on(surface, document, "cut", transfer::on_copy_or_cut),
        on(surface, document, "paste", transfer::on_paste),
        on(surface, root, "dragover", transfer::on_drag_over),
        on(surface, root, "drop", transfer::on_drop),
    ]
}

/// Calls `handle` for each event of one kind, and then asks for a frame.
fn on<E: JsCast + 'static>(
    surface: &Surface,
    target: &EventTarget,
    kind: &'static str,
    handle: fn(&Shared, &E),
) -> EventListener {
    let surface = surface.clone();
    EventListener::new_with_options(target, kind, EventListenerOptions::enable_prevent_default(), move |event| {
        handle(&surface.0, event.unchecked_ref());
        surface.0.mounted_canvas().inspect(|canvas| canvas.redraw());
    })
}
