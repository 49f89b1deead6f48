use std::sync::Arc;

/// A snapshot of a [live document](crate::LiveDocument) and its status, for rendering.
#[derive(Debug)]
#[non_exhaustive]
pub struct DocumentState<D> {
    /// The server's document with the user's pending edits applied, or `None` until it has loaded.
    pub document: Option<Arc<D>>,
    /// Whether the user's edits have been saved.
    pub status: DocumentStatus,
    /// Whether the user has an edit of their own to undo.
    pub can_undo: bool,
    /// Whether the user has undone an edit, and made none since.
    pub can_redo: bool,
}

/// The sync status of a live document. The reason in each variant is suitable for the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DocumentStatus {
    /// The server has not sent the document yet.
    #[default]
    Loading,
    /// The server has all of the user's edits.
    Saved,
    /// Some of the user's edits have not reached the server yet.
    Saving,
    /// The server cannot be reached, or the host has refused a call. The user's edits are kept, and sent later.
    Offline(String),
    /// An edit was refused, and is not in the document. A refusal by the server stays until it is dismissed.
    Refused(String),
    /// The document has expired, is another user's, or needs a newer view.
    Unavailable(String),
}

impl<D> Default for DocumentState<D> {
    fn default() -> Self {
        Self { document: None, status: DocumentStatus::Loading, can_undo: false, can_redo: false }
    }
}

impl<D> Clone for DocumentState<D> {
    fn clone(&self) -> Self {
        Self { document: self.document.clone(), status: self.status.clone(), ..*self }
    }
}

/// Two documents count as equal only if they are the same allocation, which an unchanged document keeps.
impl<D> PartialEq for DocumentState<D> {
    fn eq(&self, other: &Self) -> bool {
        self.document.as_ref().map(Arc::as_ptr) == other.document.as_ref().map(Arc::as_ptr)
            && (&self.status, self.can_undo, self.can_redo) == (&other.status, other.can_undo, other.can_redo)
    }
}
