//! The mouse, the wheel, and fingers.

use egui::{
    Event, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2,
};
use mcp_widget::DisplayMode;
use mcp_widget::canvas::{Pointer, PointerPhase};
use web_sys::{MouseEvent, WheelEvent};

use crate::page::focus;
use crate::surface::Shared;

/// In the order of the bits of an event's `buttons`.
const BUTTONS: [PointerButton; 5] = [
    PointerButton::Primary,
    PointerButton::Secondary,
    PointerButton::Middle,
    PointerButton::Extra1,
    PointerButton::Extra2,
];
/// How far a finger moves sideways before it counts as a drag, and not as the start of a scroll.
const TOUCH_SLOP: f32 = 8.0;

fn keys_of(event: &MouseEvent) -> [bool; 4] {
    [event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key()]
}

pub(super) fn on_pointer(shared: &Shared, Pointer { phase, x, y, event, .. }: &Pointer) {
    let input = &shared.input;
    let pos = pos2(*x as f32, *y as f32) / shared.context.zoom_factor();
    let is_touch = event.pointer_type() == "touch";
    input.set_modifiers(keys_of(event));
    if let Some(phase) = touch_phase(*phase).filter(|_| is_touch) {
        let id = TouchId::from(event.pointer_id().unsigned_abs());
        input.push(Event::Touch { device_id: TouchDeviceId(0), id, phase, pos, force: None });
    }
    // Further fingers only zoom.
    if !event.is_primary() {
        return;
    }
    // A finger that goes on to scroll the chat must not have moved a slider, so its press waits until that is known.
    if is_touch && *phase == PointerPhase::Down && !is_fullscreen(shared) {
        return input.held_touch.set(Some(pos));
    }
    if let Some(origin) = input.held_touch.take() {
        let moved = (pos - origin).abs();
        match phase {
            PointerPhase::Move if moved.x < moved.y.max(TOUCH_SLOP) => return input.held_touch.set(Some(origin)),
            PointerPhase::Move | PointerPhase::Up => set_buttons(shared, origin, 1),
            _ => {}
        }
    }
    match phase {
        PointerPhase::Down | PointerPhase::Up => set_buttons(shared, pos, event.buttons()),
        PointerPhase::Move => {
            input.push(Event::PointerMoved(pos));
            // A second button arrives as a move. One that was pressed outside the canvas is not the view's.
            if input.buttons.get() != 0 {
                set_buttons(shared, pos, event.buttons());
            }
        }
        PointerPhase::Cancel => cancel(shared),
        PointerPhase::Leave => input.push(Event::PointerGone),
    }
}

/// Presses and releases buttons until those that are down are `buttons`.
fn set_buttons(shared: &Shared, pos: Pos2, buttons: u16) {
    let input = &shared.input;
    let changed = input.buttons.replace(buttons) ^ buttons;
    if changed == 0 {
        return;
    }
    if changed & buttons != 0 {
        // Moving the focus also ends an input method's composition, whose text must come before the click.
        if !shared.page.has_focus() || input.is_composing.get() {
            focus(&shared.page.canvas);
        }
        // egui finds what is under a pointer one frame later, and a finger has not hovered before it presses.
        input.push(Event::PointerMoved(pos));
        shared.draw_now();
    }
    for (bit, button) in BUTTONS.into_iter().enumerate().filter(|(bit, _)| changed >> bit & 1 == 1) {
        let pressed = buttons >> bit & 1 == 1;
        input.push(Event::PointerButton { pos, button, pressed, modifiers: input.modifiers.get() });
    }
    // A phone's keyboard, a file dialog and the clipboard open only during the user's own event.
    shared.draw_now();
}

/// egui has no event for this. A move far away and back makes the release no click, and leaves a drag where it is.
fn cancel(shared: &Shared) {
    if let Some(pos) = shared.context.pointer_latest_pos().filter(|_| shared.input.buttons.get() != 0) {
        shared.input.push(Event::PointerMoved(pos + vec2(1e4, 0.0)));
        shared.input.push(Event::PointerMoved(pos));
        set_buttons(shared, pos, 0);
    }
    shared.input.push(Event::PointerGone);
}

/// By default the canvas would take the focus back from the field, which closes a phone's keyboard.
pub(super) fn on_mouse_down(shared: &Shared, event: &MouseEvent) {
    if shared.page.is_typing() {
        event.prevent_default();
    }
}

fn is_fullscreen(shared: &Shared) -> bool {
    shared.app.context().with(|context| context.display_mode == Some(DisplayMode::Fullscreen))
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
    let is_fullscreen = is_fullscreen(shared);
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
