//! The input that waits for the next frame, and what the latest frame has done with its own.

use std::cell::{Cell, RefCell};

use egui::{Event, Modifiers, Pos2, Ui, Vec2};
use mcp_widget::LocalFile;

#[derive(Default)]
pub(crate) struct Input {
    events: RefCell<Vec<Event>>,
    pub modifiers: Cell<Modifiers>,
    /// The buttons that egui takes to be down, as the browser's bits.
    pub buttons: Cell<u16>,
    /// Where a finger has come down, while egui has not been told.
    pub held_touch: Cell<Option<Pos2>>,
    /// Whether an input method has text that is not final.
    pub is_composing: Cell<bool>,
    /// Whether the latest frame has used the wheel's movement.
    pub has_scrolled: Cell<bool>,
    /// Whether the latest frame has left a key that was pressed unconsumed.
    pub has_unused_key: Cell<bool>,
    /// During a `copy` or `cut` event, the text for the clipboard.
    pub copying: RefCell<Option<String>>,
    /// The files that were dropped. It is `None` in a view that takes none.
    pub dropped: RefCell<Option<Vec<LocalFile>>>,
}

impl Input {
    pub fn push(&self, event: Event) {
        self.events.borrow_mut().push(event);
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.events.take()
    }

    /// Notes what the view has done with its input. A scroll area takes the movement that it uses.
    pub fn note_outcome(&self, ui: &Ui, scroll_before: Vec2) {
        // A second pass of the same frame has no input, and says nothing about the first.
        if ui.current_pass_index() > 0 {
            return;
        }
        ui.input(|input| {
            self.has_scrolled.set(input.smooth_scroll_delta != scroll_before);
            self.has_unused_key.set(input.events.iter().any(|event| matches!(event, Event::Key { pressed: true, .. })));
        });
    }

    pub fn set_modifiers(&self, [alt, ctrl, shift, meta]: [bool; 4]) -> Modifiers {
        let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: meta, command: ctrl || meta };
        if self.modifiers.replace(modifiers) != modifiers {
            self.push(Event::ModifiersChanged(modifiers));
        }
        modifiers
    }
}
