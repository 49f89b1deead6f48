use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use mcp_widget_protocol::{Document, Tool};

use crate::auth::access::Access;

const DAY: Duration = Duration::from_secs(24 * 3600);

/// The limits and access rules for documents of one type. Pass it to [`Server::documents`](crate::Server::documents).
#[must_use = "give it to `Server::documents`"]
pub struct Documents<D> {
    pub(super) limits: Limits,
    /// The rules for following a document, and those for editing it.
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
    /// Creates options with the default limits.
    pub fn new() -> Self {
        let limits = Limits { max_bytes: 4 << 20, max_age: 90 * DAY, batches_per_minute: 3000, undo_depth: 200 };
        Self { limits, access: None, document: PhantomData }
    }

    /// Sets the largest size of a document as JSON. An edit that would exceed it is refused. The default is 4 MiB.
    pub fn max_bytes(mut self, bytes: usize) -> Self {
        self.limits.max_bytes = bytes;
        self
    }

    /// Sets how long a document is kept after it was last opened. The default is 90 days.
    pub fn max_age(mut self, age: Duration) -> Self {
        self.limits.max_age = age;
        self
    }

    /// Sets how many batches of edits each document accepts per minute on each replica. The default is 3,000.
    pub fn batches_per_minute(mut self, batches: u32) -> Self {
        self.limits.batches_per_minute = batches;
        self
    }

    /// Sets how many of the latest batches, by any author, stay in the log so that they can be undone. The default is
    /// 200.
    pub fn undo_depth(mut self, batches: usize) -> Self {
        self.limits.undo_depth = batches;
        self
    }

    /// Applies the access rules of two tools to views: `show` for following a document, and `edit` for editing it.
    ///
    /// A server that has tools with scopes or roles must call this, because a view could otherwise bypass them.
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
    /// Formats `max_age` for a message, such as "90 days".
    pub fn age_in_words(self) -> String {
        match self.max_age.as_secs() / DAY.as_secs() {
            0 | 1 => format!("{} seconds", self.max_age.as_secs()),
            days => format!("{days} days"),
        }
    }
}
