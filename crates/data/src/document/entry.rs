//! What the server stores of a document, and what it exchanges with views. `E` is an edit, and `D` a document.

use mcp_widget_protocol::{Document, Value, decode};
use serde::{Deserialize, Serialize};

/// Names a batch, so that it is applied once however often it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BatchId {
    /// Random text, which is new for each mounting of a view.
    pub view: String,
    /// It counts that view's batches from 1.
    pub number: u32,
}

/// What a batch does. It takes effect whole or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change<E> {
    /// Applies these edits.
    Edits(Vec<E>),
    /// Makes the document what it would be without an earlier batch.
    Undo(BatchId),
    /// Applies edits again, if the log shows that an undo has taken them back.
    Redo {
        /// The batch of that undo.
        undo: BatchId,
        /// The edits.
        edits: Vec<E>,
    },
    /// Nothing, for this reason. It is logged so that a late copy of the batch cannot take effect after all.
    Refused(String),
}

/// One action of the user's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch<E> {
    /// Its name.
    pub id: BatchId,
    /// What it does.
    pub change: Change<E>,
}

/// Who has made a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    /// A handler that the model has called.
    Model,
    /// A handler that a widget has called, on behalf of the user.
    Handler,
    /// The user, in a view.
    View(BatchId),
}

/// A change, at its place in the document's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<E> {
    /// The [`VERSION`](Document::VERSION) that wrote it.
    pub format: u32,
    /// It is one more than that of the entry before.
    pub revision: u64,
    /// Who has made it.
    pub author: Author,
    /// What it does.
    pub change: Change<E>,
}

/// A document as it is after an entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot<D> {
    /// The [`VERSION`](Document::VERSION) that wrote it.
    pub format: u32,
    /// That of the entry. A new document has 0.
    pub revision: u64,
    /// The document.
    pub document: D,
    /// The views that have edited it, with the latest at the end.
    pub views: Vec<ViewProgress>,
}

/// How far the server has come with the batches of one view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewProgress {
    /// The latest batch that it has decided on.
    pub last: BatchId,
    /// The number of the latest batch that it has refused, and the reason.
    pub refusal: Option<(u32, String)>,
}

impl<E> Change<E> {
    /// The edits that it applies.
    pub fn edits(&self) -> &[E] {
        match self {
            Self::Edits(edits) | Self::Redo { edits, .. } => edits,
            Self::Undo(_) | Self::Refused(_) => &[],
        }
    }
}

impl Change<Value> {
    /// Decodes the edits that version `format` of `D` has written.
    pub fn upgrade<D: Document>(self, format: u32) -> Option<Change<D::Edit>> {
        let upgrade =
            |edit: &Value| if format == D::VERSION { decode(edit).ok() } else { D::migrate_edit(format, edit) };
        let edits = self.edits().iter().map(upgrade).collect::<Option<Vec<_>>>()?;
        Some(match self {
            Self::Edits(_) => Change::Edits(edits),
            Self::Undo(batch) => Change::Undo(batch),
            Self::Redo { undo, .. } => Change::Redo { undo, edits },
            Self::Refused(reason) => Change::Refused(reason),
        })
    }
}

impl<E> Entry<E> {
    /// The batch that it records, if a view has sent one.
    pub fn batch(&self) -> Option<&BatchId> {
        match &self.author {
            Author::View(id) => Some(id),
            Author::Model | Author::Handler => None,
        }
    }
}

impl<D: Document> Snapshot<D> {
    /// That of a new document.
    pub fn first(document: D) -> Self {
        Self { format: D::VERSION, revision: 0, document, views: Vec::new() }
    }
}
