//! The user's own batches in one view, as far as they can be undone and redone.

use serde::{Deserialize, Serialize};

use super::entry::{BatchId, Change};

const MAX_STEPS: usize = 50;

/// A view's undo and redo stacks. `E` is an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UndoHistory<E> {
    /// Each has the batch that applied the edits.
    done: Vec<(BatchId, Vec<E>)>,
    /// Each has the batch that took the edits back.
    undone: Vec<(BatchId, Vec<E>)>,
}

impl<E> Default for UndoHistory<E> {
    fn default() -> Self {
        Self { done: Vec::new(), undone: Vec::new() }
    }
}

impl<E: Clone> UndoHistory<E> {
    /// Whether there is a batch to undo.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Whether there is a batch to redo.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn record(&mut self, batch: BatchId, edits: Vec<E>) {
        if self.done.len() >= MAX_STEPS {
            self.done.remove(0);
        }
        self.done.push((batch, edits));
        self.undone.clear();
    }

    /// The change that the batch `next` must make to undo the latest step.
    pub(super) fn undo(&mut self, next: BatchId) -> Option<Change<E>> {
        let (batch, edits) = self.done.pop()?;
        self.undone.push((next, edits));
        Some(Change::Undo(batch))
    }

    /// The change that the batch `next` must make to redo the step that was undone last.
    pub(super) fn redo(&mut self, next: BatchId) -> Option<Change<E>> {
        let (undo, edits) = self.undone.pop()?;
        self.done.push((next, edits.clone()));
        Some(Change::Redo { undo, edits })
    }

    /// A batch that the server has refused leaves nothing to undo or redo.
    pub(super) fn forget(&mut self, refused: &BatchId) {
        self.done.retain(|(batch, _)| batch != refused);
        self.undone.retain(|(batch, _)| batch != refused);
    }
}
