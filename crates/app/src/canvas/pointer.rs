use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, PointerEvent};

use super::driver::CanvasDriver;

/// An event of a mouse, a finger or a pen on a [`Canvas`](super::Canvas).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pointer {
    /// What has happened.
    pub phase: PointerPhase,
    /// The distance from the canvas's left edge, in CSS pixels. During a drag it may be outside the canvas.
    pub x: f64,
    /// The distance from the canvas's top edge, in CSS pixels.
    pub y: f64,
    /// Whether a button or a finger is down.
    pub is_pressed: bool,
    /// The browser's event, which has the buttons, the modifier keys and the pointer's id.
    pub event: PointerEvent,
}

/// What a [`Pointer`] has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerPhase {
    /// It was pressed.
    Down,
    /// It moved, pressed or not.
    Move,
    /// It was released.
    Up,
    /// The browser took it over, as it does for a finger that scrolls the chat. Undo what its drag has done.
    Cancel,
    /// It has left the canvas, and is not pressed.
    Leave,
}

const EVENTS: [(&str, PointerPhase); 5] = [
    ("pointerdown", PointerPhase::Down),
    ("pointermove", PointerPhase::Move),
    ("pointerup", PointerPhase::Up),
    ("pointercancel", PointerPhase::Cancel),
    ("pointerleave", PointerPhase::Leave),
];

pub(super) fn listen(
    element: &HtmlCanvasElement,
    driver: &CanvasDriver,
    handle: Box<dyn FnMut(&Pointer)>,
) -> [EventListener; 5] {
    let handle = Rc::new(RefCell::new(handle));
    EVENTS.map(|(name, phase)| {
        let canvas = element.clone();
        let driver = driver.clone();
        let handle = handle.clone();
        EventListener::new_with_options(element, name, EventListenerOptions::enable_prevent_default(), move |event| {
            let event = event.unchecked_ref::<PointerEvent>().clone();
            if phase == PointerPhase::Down {
                // The pointer of a test's synthetic event cannot be captured.
                let _ = canvas.set_pointer_capture(event.pointer_id());
            }
            let corner = canvas.get_bounding_client_rect();
            let x = f64::from(event.client_x()) - corner.left() - f64::from(canvas.client_left());
            let y = f64::from(event.client_y()) - corner.top() - f64::from(canvas.client_top());
            handle.borrow_mut()(&Pointer { phase, x, y, is_pressed: event.buttons() != 0, event });
            driver.redraw();
        })
    })
}
