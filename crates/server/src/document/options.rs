use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use mcp_widget_protocol::{Document, Tool};

use crate::auth::access::Access;

const DAY: Duration = Duration::from_secs(24 * 3600);

/// The limits for documents of one type, and who may open them in a view. See
/// [`Server::documents`](crate::Server::documents).
#[must_use = "give it to `Server::documents`"]
pub struct Documents<D> {
    pub(super) limits: Limits,
    /// For following a document, and for editing it.
    pub(super) access: Option<(Access, Access)>,
    document: PhantomData<fn() -> D>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub max_bytes: usize,
    pub max_age: Duration,
    pub batches_per_minute: u32,
    pub undo_depth: usize,
}

impl<D: Document> Documents<D> {
    /// With the default limits.
    pub fn new() -> Self {
        let limits = Limits { max_bytes: 4 << 20, max_age: 90 * DAY, batches_per_minute: 3000, undo_depth: 200 };
        Self { limits, access: None, document: PhantomData }
    }

    /// The most that a document may take as JSON. An edit that would take it past that is refused. The default is 4 MiB.
    pub fn max_bytes(mut self, bytes: usize) -> Self {
        self.limits.max_bytes = bytes;
        self
    }

    /// How long a document is kept after it was last opened. The default is 90 days.
    pub fn max_age(mut self, age: Duration) -> Self {
        self.limits.max_age = age;
        self
    }

    /// How many batches of edits each document takes in a minute, on each replica. The default is 3,000.
    pub fn batches_per_minute(mut self, batches: u32) -> Self {
        self.limits.batches_per_minute = batches;
        self
    }

    /// How many of the latest batches, whoever has made them, stay in the log so that they can be undone. The default
    /// is 200.
    pub fn undo_depth(mut self, batches: usize) -> Self {
        self.limits.undo_depth = batches;
        self
    }

    /// A view may follow a document if its user may call `show`, and edit it if its user may call `edit`. A server that
    /// has tools with scopes or roles must say this, or else a view would be a way around them.
    pub fn access_like<Show: Tool, Edit: Tool>(mut self, _show: Show, _edit: Edit) -> Self {
        self.access = Some((Access::of::<Show>(), Access::of::<Edit>()));
        self
    }
}

impl<D: Document> Default for Documents<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Document> fmt::Debug for Documents<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Documents").field("kind", &D::KIND).field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl Limits {
    /// As a sentence has it.
    pub fn age_in_words(self) -> String {
        match self.max_age.as_secs() / DAY.as_secs() {
            0 | 1 => format!("{} seconds", self.max_age.as_secs()),
            days => format!("{days} days"),
        }
    }
}
