//! Saves the user's edit of a bound value in the view state, and restores it after a remount.

use super::parts::*;
use crate::view_state::{SavedText, use_saved_text};

/// A bound value, and the user's edit of it.
#[derive(Clone, Copy)]
pub(crate) struct Draft {
    /// Reads the bound value. Writing to it counts as the user's edit.
    pub value: Bind<String>,
    /// Whether a saved edit may be written back to the bound value without the user's action.
    pub may_write: bool,
    /// The user's edit, or `None` while the value is the one that the author set.
    edit: RwSignal<Option<Edit>>,
    /// Typed text that the value cannot hold, such as half a date. It has no line break.
    unfinished: RwSignal<String>,
    /// The record saved before a remount. It waits here until the bound value is one that it applies to.
    found: RwSignal<Option<String>>,
}

#[derive(Clone, PartialEq)]
struct Edit {
    /// The fingerprint of the value before the user's edit.
    base: String,
    value: String,
}

impl Draft {
    /// Creates a draft of `bound`. With `waits`, nothing is restored before the component is in the page.
    pub fn new(name: &str, bound: Bind<String>, may_write: bool, waits: bool) -> (Self, SavedText) {
        let edit = RwSignal::new(None::<Edit>);
        let found = RwSignal::new(None);
        let write = move |value: String| {
            let before = untrack(|| bound.get());
            let earlier = edit.get_untracked().filter(|edit| edit.value == before);
            let base = earlier.map_or_else(|| fingerprint(&before), |edit| edit.base);
            found.set(None);
            bound.set(value);
            // The author's setter may have changed the value, sent it away, or removed the component.
            if edit.try_with_untracked(|_| ()).is_some() {
                edit.set(Some(Edit { base, value: untrack(|| bound.get()) }));
            }
        };
        let value = Bind::new(move || bound.get(), write);
        let draft = Self { value, may_write, edit, unfinished: RwSignal::default(), found };
        let saved = SavedText::claim(name, waits, Box::new(move |text| _ = found.try_set(Some(text))));
        effect(move || draft.follow(bound));
        let saving = saved.clone();
        effect(move || {
            let record = draft.record(bound);
            if found.read().is_none() {
                saving.save(record.as_deref());
            }
        });
        (draft, saved)
    }

    pub fn unfinished(self) -> String {
        self.unfinished.get()
    }

    pub fn set_unfinished(self, text: &str) {
        if *self.unfinished.read_untracked() != text {
            self.found.set(None);
            self.unfinished.set(text.into());
        }
    }

    /// Returns whether the control shows anything but what the author gave it.
    pub fn is_edited(self) -> bool {
        let is_changed = self.edit.read().as_ref().is_some_and(|edit| edit.base != fingerprint(&edit.value));
        is_changed || !self.unfinished.read().is_empty()
    }

    /// Drops the edit when the author changes the value, and restores a saved edit once the value allows it.
    fn follow(self, bound: Bind<String>) {
        let now = bound.get();
        if self.edit.read_untracked().as_ref().is_some_and(|edit| edit.value != now) {
            self.edit.set(None);
        }
        let Some(record) = self.found.get() else { return };
        let Some((base, rest)) = record.split_once('\n') else { return };
        let Some((unfinished, value)) = rest.split_once('\n') else { return };
        // If the two are equal, the author has restored the value too, and nothing needs to be written.
        if value != now {
            if !self.may_write || base != fingerprint(&now) {
                return;
            }
            untrack(|| bound.set(value.into()));
        }
        self.edit.set(Some(Edit { base: base.into(), value: untrack(|| bound.get()) }));
        self.unfinished.set(unfinished.into());
        self.found.set(None);
    }

    /// Serializes the base, the unfinished text and the value, one per line. A value that cannot be written back is
    /// saved only together with unfinished text.
    fn record(self, bound: Bind<String>) -> Option<String> {
        let unfinished = self.unfinished();
        if !self.is_edited() || (unfinished.is_empty() && !self.may_write) {
            return None;
        }
        let unedited = || Edit { base: fingerprint(&bound.get()), value: bound.get() };
        let Edit { base, value } = self.edit.get().unwrap_or_else(unedited);
        Some([base, unfinished, value].join("\n"))
    }
}

/// Hashes a value with FNV-1a, so that the base does not have to be saved in full.
fn fingerprint(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step).to_string()
}

/// Keeps the selected tab or slide across a remount. If the binding is not a signal, that is left to the author.
pub(crate) fn keep_position(name: &str, selected: Bind<usize>) -> Bind<usize> {
    if !selected.is_signal() {
        return selected;
    }
    // Until the user has moved, the position is the author's, which a remount sets again anyway.
    let has_moved = RwSignal::new(false);
    let go = move |position| {
        has_moved.set(true);
        selected.set(position);
    };
    let save = use_saved_text(name, move |text| text.parse().into_iter().for_each(go));
    effect(move || {
        if has_moved.get() {
            save(Some(&selected.get().to_string()));
        }
    });
    Bind::new(move || selected.get(), go)
}
