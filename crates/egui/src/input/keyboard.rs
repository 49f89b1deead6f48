//! Keys, typed text, and input methods such as those for Japanese.

use egui::{Event, ImeEvent, Key, Modifiers};
use web_sys::{CompositionEvent, FocusEvent, InputEvent, KeyboardEvent};

use crate::surface::Shared;

/// The `keyCode` of a key that an input method has taken.
const COMPOSING: u32 = 229;

fn push_key(shared: &Shared, event: &KeyboardEvent, pressed: bool) -> Option<(Key, Modifiers)> {
    let modifiers =
        shared.input.set_modifiers([event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key()]);
    let physical_key = Key::from_name(event.code().trim_start_matches("Key"));
    // On a layout without Latin letters, shortcuts go by the key's place.
    let key = Key::from_name(&event.key()).or(physical_key)?;
    shared.input.push(Event::Key { key, physical_key, pressed, repeat: event.repeat(), modifiers });
    Some((key, modifiers))
}

pub(super) fn on_key_down(shared: &Shared, event: &KeyboardEvent) {
    let had_focus = shared.context.egui_wants_keyboard_input();
    // egui would go round to its last control, so this is the way back to the chat, after Escape.
    let leaves_backwards = event.key() == "Tab" && event.shift_key() && !had_focus;
    if event.is_composing() || event.key_code() == COMPOSING || leaves_backwards {
        return;
    }
    let Some((key, modifiers)) = push_key(shared, event, true) else { return };
    let was_typing = shared.page.is_typing();
    let is_character = event.key().chars().count() == 1;
    // The character arrives as an `input` event, and a frame between the two could move the focus.
    if was_typing && is_character && (!modifiers.command || modifiers.alt) {
        return;
    }
    shared.draw_now();
    let is_used = match key {
        // After its last control egui has no focus, and the browser moves on.
        Key::Tab => shared.context.egui_wants_keyboard_input() || modifiers.shift,
        // The browser turns these into the clipboard's events.
        Key::C | Key::V | Key::X if modifiers.command => false,
        Key::A | Key::Y | Key::Z if modifiers.command && was_typing => true,
        Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::Home | Key::End if had_focus => true,
        Key::Backspace | Key::Delete | Key::Enter | Key::Space if had_focus => true,
        _ => !shared.input.has_unused_key.get(),
    };
    if is_used {
        event.prevent_default();
    }
}

pub(super) fn on_key_up(shared: &Shared, event: &KeyboardEvent) {
    push_key(shared, event, false);
}

pub(super) fn on_input(shared: &Shared, event: &InputEvent) {
    if event.is_composing() {
        return;
    }
    let text = shared.page.field.value();
    shared.page.field.set_value("");
    if !text.is_empty() {
        shared.input.push(Event::Text(text));
    }
}

pub(super) fn on_composition_update(shared: &Shared, event: &CompositionEvent) {
    let text = event.data().unwrap_or_default();
    shared.input.is_composing.set(true);
    shared.input.push(Event::Ime(ImeEvent::Preedit { text, active_range_chars: None }));
}

pub(super) fn on_composition_end(shared: &Shared, event: &CompositionEvent) {
    shared.page.field.set_value("");
    shared.input.is_composing.set(false);
    shared.input.push(Event::Ime(ImeEvent::Commit(event.data().unwrap_or_default())));
}

/// Once the focus has left the view, no control of it has the focus, and no key is known to be held.
pub(super) fn on_focus_out(shared: &Shared, event: &FocusEvent) {
    let page = &shared.page;
    let stays = event.related_target().is_some_and(|next| next == ****page.canvas || next == ****page.field);
    if !stays {
        shared.input.set_modifiers([false; 4]);
        shared.input.push(Event::WindowFocused(false));
    }
    // While the user is in another window, the field stays the active element, and typing goes on when they are back.
    if !stays && !page.is_typing() {
        shared.context.memory_mut(|memory| memory.stop_text_input());
    }
}
