//! The undo and redo stacks of the user's own batches in one view.

use serde::{Deserialize, Serialize};

use super::entry::{BatchId, Change};

const MAX_STEPS: usize = 50;

/// A view's undo and redo stacks. `E` is an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UndoHistory<E> {
    /// The steps that can be undone, each with the batch that applied its edits.
    done: Vec<(BatchId, Vec<E>)>,
    /// The steps that can be redone, each with the batch that undid its edits.
    undone: Vec<(BatchId, Vec<E>)>,
}

impl<E> Default for UndoHistory<E> {
    fn default() -> Self {
        Self { done: Vec::new(), undone: Vec::new() }
    }
}

impl<E: Clone> UndoHistory<E> {
    /// Returns whether there is a batch to undo.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Returns whether there is a batch to redo.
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
