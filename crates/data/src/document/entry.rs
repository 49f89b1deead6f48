//! What the server stores of a document, and what it exchanges with views. `E` is an edit, and `D` a document.

use mcp_widget_protocol::{Document, Value, decode};
use serde::{Deserialize, Serialize};

/// The id of a batch of edits, which ensures that the batch is applied once however often it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BatchId {
    /// A random id that is new each time a view is mounted.
    pub view: String,
    /// The batch's number within that view, starting at 1.
    pub number: u32,
}

/// The change that a batch makes. It is applied atomically.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change<E> {
    /// Applies these edits.
    Edits(Vec<E>),
    /// Makes the document what it would be without an earlier batch.
    Undo(BatchId),
    /// Applies edits again, if the log shows that an undo has taken them back.
    Redo {
        /// The id of the batch that made the undo.
        undo: BatchId,
        /// The edits to apply again.
        edits: Vec<E>,
    },
    /// Changes nothing, and holds the reason. It is logged so that a late copy of the batch cannot take effect.
    Refused(String),
}

/// One action by the user, as a view sends it to the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch<E> {
    /// The batch's id.
    pub id: BatchId,
    /// The change that the batch makes.
    pub change: Change<E>,
}

/// The origin of a change.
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

/// One entry of a document's log: a change with its revision and author.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<E> {
    /// The [`VERSION`](Document::VERSION) that wrote it.
    pub format: u32,
    /// The document's revision after this entry, which is one more than after the previous entry.
    pub revision: u64,
    /// The origin of the change.
    pub author: Author,
    /// The change that the entry records.
    pub change: Change<E>,
}

/// The state of a document at one revision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot<D> {
    /// The [`VERSION`](Document::VERSION) that wrote it.
    pub format: u32,
    /// The revision of the last entry that the snapshot includes. A new document has 0.
    pub revision: u64,
    /// The document.
    pub document: D,
    /// The views that have edited the document, with the most recent last.
    pub views: Vec<ViewProgress>,
}

/// The server's progress through the batches of one view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewProgress {
    /// The latest batch that the server has applied or refused.
    pub last: BatchId,
    /// The number of the latest batch that the server has refused, and the reason.
    pub refusal: Option<(u32, String)>,
}

impl<E> Change<E> {
    /// Returns the edits that this change applies. An undo and a refusal have none.
    pub fn edits(&self) -> &[E] {
        match self {
            Self::Edits(edits) | Self::Redo { edits, .. } => edits,
            Self::Undo(_) | Self::Refused(_) => &[],
        }
    }
}

impl Change<Value> {
    /// Decodes edits that version `format` of `D` wrote, migrating them if needed. Returns `None` if one fails.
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
    /// Returns the id of the entry's batch, if a view sent it.
    pub fn batch(&self) -> Option<&BatchId> {
        match &self.author {
            Author::View(id) => Some(id),
            Author::Model | Author::Handler => None,
        }
    }
}

impl<D: Document> Snapshot<D> {
    /// Creates the snapshot of a new document, at revision 0.
    pub fn first(document: D) -> Self {
        Self { format: D::VERSION, revision: 0, document, views: Vec::new() }
    }
}
