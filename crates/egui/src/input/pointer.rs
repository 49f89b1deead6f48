//! The mouse, the wheel, and fingers.

use egui::{Event, MouseWheelSource, MouseWheelUnit, PointerButton, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use mcp_widget::DisplayMode;
use mcp_widget::canvas::{Pointer, PointerPhase};
use web_sys::{MouseEvent, WheelEvent};

use crate::surface::Shared;

/// In the order of the browser's numbers.
const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Middle,
    PointerButton::Secondary,
    PointerButton::Extra1,
    PointerButton::Extra2,
];

fn keys_of(event: &MouseEvent) -> [bool; 4] {
    [event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key()]
}

pub(super) fn on_pointer(shared: &Shared, Pointer { phase, x, y, event, .. }: &Pointer) {
    let input = &shared.input;
    let pos = pos2(*x as f32, *y as f32) / shared.context.zoom_factor();
    let modifiers = input.set_modifiers(keys_of(event));
    if let Some(phase) = touch_phase(*phase).filter(|_| event.pointer_type() == "touch") {
        let id = TouchId::from(event.pointer_id().unsigned_abs());
        input.push(Event::Touch { device_id: TouchDeviceId(0), id, phase, pos, force: None });
    }
    // Further fingers only zoom.
    if !event.is_primary() {
        return;
    }
    let button = BUTTONS.get(event.button().unsigned_abs() as usize).copied().unwrap_or(PointerButton::Primary);
    match phase {
        PointerPhase::Move => input.push(Event::PointerMoved(pos)),
        PointerPhase::Down | PointerPhase::Up => {
            let pressed = *phase == PointerPhase::Down;
            // egui finds what is under a pointer one frame later, and a finger has not hovered before it presses.
            if pressed && shared.context.pointer_latest_pos() != Some(pos) {
                input.push(Event::PointerMoved(pos));
                shared.draw_now();
            }
            input.push(Event::PointerButton { pos, button, pressed, modifiers });
            if pressed && !shared.page.has_focus() {
                let _ = shared.page.canvas.focus();
            }
            // A phone's keyboard, a file dialog and the clipboard open only during the user's own event.
            shared.draw_now();
        }
        PointerPhase::Cancel => {
            // Released far away, the press is no click.
            let pos = pos2(-1e4, -1e4);
            input.push(Event::PointerGone);
            input.push(Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers });
            input.push(Event::PointerGone);
        }
        PointerPhase::Leave => input.push(Event::PointerGone),
    }
}

fn touch_phase(phase: PointerPhase) -> Option<TouchPhase> {
    match phase {
        PointerPhase::Down => Some(TouchPhase::Start),
        PointerPhase::Move => Some(TouchPhase::Move),
        PointerPhase::Up => Some(TouchPhase::End),
        PointerPhase::Cancel => Some(TouchPhase::Cancel),
        PointerPhase::Leave => None,
    }
}

/// The chat scrolls unless the view has. A zoom is the view's only once the user has clicked into it.
pub(super) fn on_wheel(shared: &Shared, event: &WheelEvent) {
    let modifiers = shared.input.set_modifiers(keys_of(event));
    let is_fullscreen = shared.app.context().with(|context| context.display_mode == Some(DisplayMode::Fullscreen));
    if modifiers.command && !shared.page.has_focus() && !is_fullscreen {
        return;
    }
    let unit = match event.delta_mode() {
        WheelEvent::DOM_DELTA_LINE => MouseWheelUnit::Line,
        WheelEvent::DOM_DELTA_PAGE => MouseWheelUnit::Page,
        _ => MouseWheelUnit::Point,
    };
    let delta = -vec2(event.delta_x() as f32, event.delta_y() as f32);
    let source = MouseWheelSource::Unknown;
    shared.input.push(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, source, modifiers });
    shared.draw_now();
    if shared.input.has_scrolled.get() || modifiers.command || is_fullscreen {
        event.prevent_default();
    }
}
