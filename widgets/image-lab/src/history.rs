//! The edits and their undo history, which survive a remount.

use image_jobs::Edits;
use leptos::prelude::*;
use mcp_widget_leptos::{ViewState, use_view_state};
use serde::{Deserialize, Serialize};

/// A history of this length stays well within a host's limit on view state.
const MAX_STEPS: usize = 200;

/// Tells one of the user's files from another.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub length: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Work {
    /// The file that the edits apply to, or `None` for the sample picture.
    source: Option<Source>,
    edits: Edits,
    earlier: Vec<Edits>,
}

impl ViewState for Work {
    const KEY: &str = "work";
}

#[derive(Clone, Copy)]
pub struct History {
    work: RwSignal<Work>,
    /// Whether a gesture is in progress. All the changes of one drag are one undo step.
    is_in_gesture: StoredValue<bool>,
}

impl History {
    pub fn new() -> Self {
        Self { work: use_view_state(), is_in_gesture: StoredValue::new(false) }
    }

    pub fn source(&self) -> Option<Source> {
        self.work.read().source.clone()
    }

    pub fn edits(&self) -> Edits {
        self.work.read().edits
    }

    /// Makes a change that shares an undo step with the next ones, until [`end_gesture`](Self::end_gesture).
    pub fn adjust(&self, change: impl FnOnce(&mut Edits)) {
        let before = self.work.read_untracked().edits;
        let mut after = before;
        change(&mut after);
        if after == before {
            return;
        }
        let mut work = self.work.write();
        if !self.is_in_gesture.get_value() {
            work.earlier.push(before);
        }
        if work.earlier.len() > MAX_STEPS {
            work.earlier.remove(0);
        }
        self.is_in_gesture.set_value(true);
        work.edits = after;
    }

    pub fn end_gesture(&self) {
        self.is_in_gesture.set_value(false);
    }

    /// Makes a change that is its own undo step.
    pub fn change(&self, change: impl FnOnce(&mut Edits)) {
        self.end_gesture();
        self.adjust(change);
        self.end_gesture();
    }

    pub fn can_undo(&self) -> bool {
        !self.work.read().earlier.is_empty()
    }

    pub fn undo(&self) {
        self.end_gesture();
        let mut work = self.work.write();
        if let Some(before) = work.earlier.pop() {
            work.edits = before;
        }
    }

    /// Starts a new history for another file.
    pub fn start(&self, source: Option<Source>) {
        self.end_gesture();
        self.work.set(Work { source, ..Work::default() });
    }
}
