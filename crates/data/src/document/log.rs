//! A document with its latest entries.
//!
//! Authors do not write inverse edits. An undo replays the log from an earlier state, the base, and skips one batch.
//! Every state has therefore passed the author's `apply`, and later edits by others are kept.

use std::sync::Arc;

use mcp_widget_protocol::Document;
use mcp_widget_protocol::messages;

use super::entry::{Author, BatchId, Change, Entry, Snapshot, ViewProgress};

/// A repeated batch is recognized until this many other views have edited the document.
const REMEMBERED_VIEWS: usize = 256;
const MAX_REASON_CHARACTERS: usize = 500;

/// A document and the recent entries that led to it, which can validate, apply and undo changes.
#[derive(Clone)]
pub struct Log<D: Document> {
    head: Snapshot<D>,
    /// The state before `entries`, without the batches that have been undone.
    base: Arc<D>,
    entries: Vec<Arc<Entry<D::Edit>>>,
    /// A copy of the document on which changes are tried. It is kept up to date, so that an edit needs no full clone.
    spare: Option<D>,
}

/// A validated entry that is ready for [`Log::commit`]. Dropping it leaves the log unchanged.
pub struct Prepared<D: Document> {
    entry: Entry<D::Edit>,
    /// `None` if the document stays as it is.
    document: Option<D>,
}

/// The reason why a change cannot be applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The index of the refused edit in its batch.
    pub index: usize,
    /// A message for the model or the user.
    pub reason: String,
}

/// An edit that the user has made or undone.
#[derive(Debug, PartialEq)]
pub enum UserChange<'a, E> {
    /// The user has made this edit.
    Made(&'a E),
    /// The user has taken back this earlier edit.
    Undid(&'a E),
}

impl Refusal {
    fn of_batch(reason: &str) -> Self {
        Self { index: 0, reason: reason.into() }
    }
}

impl<D: Document> Prepared<D> {
    /// Returns the entry, so that it can be stored.
    pub fn entry(&self) -> &Entry<D::Edit> {
        &self.entry
    }

    /// Returns the document as it will be after the entry, or `None` if the entry is a refusal.
    pub fn document(&self) -> Option<&D> {
        self.document.as_ref()
    }
}

impl<D: Document> Log<D> {
    /// Creates a log with no entries, so nothing before `head` can be undone.
    pub fn new(head: Snapshot<D>) -> Self {
        Self { base: Arc::new(head.document.clone()), head, entries: Vec::new(), spare: None }
    }

    /// Adds earlier entries to a new log. Returns false, and adds none, unless `entries` lead from `base` to the head.
    pub fn add_history(&mut self, base: D, entries: Vec<Entry<D::Edit>>) -> bool {
        self.base = Arc::new(base);
        self.entries = entries.into_iter().map(Arc::new).collect();
        let fits = self.is_replayable();
        if !fits {
            self.forget_history();
        }
        fits
    }

    /// Returns the current state.
    pub fn head(&self) -> &Snapshot<D> {
        &self.head
    }

    /// Returns the state from which an undo replays, and its revision.
    pub fn base(&self) -> (&D, u64) {
        (&self.base, self.head.revision - self.entries.len() as u64)
    }

    /// Returns the entries that are kept, oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry<D::Edit>> + ExactSizeIterator {
        self.entries.iter().map(|entry| &**entry)
    }

    /// Returns the progress of the view that sent `batch`, if the log has already applied or refused that batch.
    pub fn decision_on(&self, batch: &BatchId) -> Option<&ViewProgress> {
        self.head.views.iter().rfind(|seen| seen.last.view == batch.view && seen.last.number >= batch.number)
    }

    /// Tries a change on a copy of the document.
    pub fn prepare(&mut self, author: Author, change: Change<D::Edit>) -> Result<Prepared<D>, Refusal> {
        let document = match &change {
            Change::Refused(reason) => return Ok(self.prepare_refusal(author, reason)),
            Change::Undo(batch) => self.without(batch)?,
            Change::Edits(edits) => self.with(edits)?,
            Change::Redo { undo, edits } => self.check_redo(undo).and_then(|()| self.with(edits))?,
        };
        Ok(Prepared { entry: self.next_entry(author, change), document: Some(document) })
    }

    /// Prepares the entry that records a refused batch.
    pub fn prepare_refusal(&self, author: Author, reason: &str) -> Prepared<D> {
        let reason = reason.chars().take(MAX_REASON_CHARACTERS).collect();
        Prepared { entry: self.next_entry(author, Change::Refused(reason)), document: None }
    }

    /// Adds an entry to the log. It must be the one that was prepared last.
    pub fn commit(&mut self, Prepared { entry, document }: Prepared<D>) {
        if let Some(document) = document {
            let mut previous = std::mem::replace(&mut self.head.document, document);
            let is_undo = matches!(entry.change, Change::Undo(_));
            let is_in_step = !is_undo && apply_all(&mut previous, entry.change.edits()).is_ok();
            self.spare = is_in_step.then_some(previous);
        }
        self.head.views = self.views_after(&entry);
        self.head.revision = entry.revision;
        self.entries.push(Arc::new(entry));
    }

    /// Returns the head as it will be once `prepared` is committed.
    pub fn head_after<'a>(&'a self, prepared: &'a Prepared<D>) -> Snapshot<&'a D> {
        Snapshot {
            format: D::VERSION,
            revision: prepared.entry.revision,
            document: prepared.document().unwrap_or(&self.head.document),
            views: self.views_after(&prepared.entry),
        }
    }

    /// Adds an entry that another log has accepted. After an error, this log must be replaced from a snapshot.
    pub fn follow(&mut self, entry: Entry<D::Edit>) -> Result<(), Refusal> {
        if entry.revision != self.head.revision + 1 {
            return Err(Refusal::of_batch("An entry before it is missing."));
        }
        let document = match &entry.change {
            Change::Refused(_) => None,
            Change::Undo(batch) => Some(self.without(batch)?),
            Change::Edits(edits) | Change::Redo { edits, .. } => Some(self.with(edits)?),
        };
        self.commit(Prepared { entry, document });
        Ok(())
    }

    /// Folds all but the latest `keep` entries into the base. They can no longer be undone.
    pub fn compact(&mut self, keep: usize) {
        let folded = self.entries.len().saturating_sub(keep);
        match self.replay(folded, None) {
            Ok(base) if self.is_replayable() => {
                self.base = Arc::new(base);
                self.entries.drain(..folded);
            }
            _ => self.forget_history(),
        }
    }

    /// Returns the user's changes after `revision`, as far back as the log reaches.
    ///
    /// An edit that the user both made and undid in that time is left out.
    pub fn user_changes(&self, revision: u64) -> Vec<UserChange<'_, D::Edit>> {
        let undone = self.undone();
        let mut changes = Vec::new();
        for entry in self.entries().filter(|entry| entry.revision > revision && entry.author != Author::Model) {
            if let Change::Undo(batch) = &entry.change {
                let known = self.entry_of(batch).filter(|earlier| earlier.revision <= revision);
                changes.extend(known.iter().flat_map(|earlier| earlier.change.edits()).map(UserChange::Undid));
            } else if !entry.batch().is_some_and(|batch| undone.contains(&batch)) {
                changes.extend(entry.change.edits().iter().map(UserChange::Made));
            }
        }
        changes
    }

    fn forget_history(&mut self) {
        self.base = Arc::new(self.head.document.clone());
        self.entries.clear();
    }

    fn next_entry(&self, author: Author, change: Change<D::Edit>) -> Entry<D::Edit> {
        Entry { format: D::VERSION, revision: self.head.revision + 1, author, change }
    }

    fn views_after(&self, entry: &Entry<D::Edit>) -> Vec<ViewProgress> {
        let mut views = self.head.views.clone();
        let Some(batch) = entry.batch() else { return views };
        let before = views.iter().position(|seen| seen.last.view == batch.view).map(|at| views.remove(at));
        let refusal = match &entry.change {
            Change::Refused(reason) => Some((batch.number, reason.clone())),
            _ => before.and_then(|before| before.refusal),
        };
        if views.len() >= REMEMBERED_VIEWS {
            views.remove(0);
        }
        views.push(ViewProgress { last: batch.clone(), refusal });
        views
    }

    fn entry_of(&self, batch: &BatchId) -> Option<&Entry<D::Edit>> {
        self.entries().rfind(|entry| entry.batch() == Some(batch))
    }

    /// An undo or a redo of a refused batch is refused for the same reason.
    fn require_applied(&self, batch: &BatchId) -> Result<(), Refusal> {
        match self.entry_of(batch).map(|entry| &entry.change) {
            Some(Change::Refused(reason)) => Err(Refusal::of_batch(reason)),
            Some(_) => Ok(()),
            None => Err(Refusal::of_batch(messages::UNDO_TOO_OLD)),
        }
    }

    /// If the undo was refused, or another tab has redone it, the edits are there and would be applied twice.
    fn check_redo(&self, batch: &BatchId) -> Result<(), Refusal> {
        if self.entries().any(|entry| matches!(&entry.change, Change::Redo { undo, .. } if undo == batch)) {
            return Err(Refusal::of_batch(messages::ALREADY_REDONE));
        }
        self.require_applied(batch)
    }

    fn undone(&self) -> Vec<&BatchId> {
        let targets = self.entries().filter_map(|entry| match &entry.change {
            Change::Undo(batch) => Some(batch),
            _ => None,
        });
        targets.collect()
    }

    fn with(&mut self, edits: &[D::Edit]) -> Result<D, Refusal> {
        let mut document = self.spare.take().unwrap_or_else(|| self.head.document.clone());
        apply_all(&mut document, edits)?;
        Ok(document)
    }

    /// Returns the document as it would be without `batch`.
    fn without(&self, batch: &BatchId) -> Result<D, Refusal> {
        self.require_applied(batch)?;
        if self.undone().contains(&batch) {
            return Err(Refusal::of_batch(messages::ALREADY_UNDONE));
        }
        if !self.is_replayable() {
            return Err(Refusal::of_batch(messages::UNDO_TOO_OLD));
        }
        self.replay(self.entries.len(), Some(batch))
            .map_err(|Refusal { reason, .. }| Refusal::of_batch(&messages::fill(messages::UNDO_BLOCKED, &[&reason])))
    }

    /// Whether replaying the log still produces the head. A later release's `apply` may treat old edits differently,
    /// and an undo would then change more than its own batch.
    fn is_replayable(&self) -> bool {
        self.replay(self.entries.len(), None).is_ok_and(|document| document == self.head.document)
    }

    /// Applies the first `count` entries to the base, except `skipped` and the batches that have been undone.
    fn replay(&self, count: usize, skipped: Option<&BatchId>) -> Result<D, Refusal> {
        let mut undone = self.undone();
        undone.extend(skipped);
        let mut document = D::clone(&self.base);
        for entry in self.entries().take(count) {
            if !entry.batch().is_some_and(|batch| undone.contains(&batch)) {
                apply_all(&mut document, entry.change.edits())?;
            }
        }
        Ok(document)
    }
}

fn apply_all<D: Document>(document: &mut D, edits: &[D::Edit]) -> Result<(), Refusal> {
    for (index, edit) in edits.iter().enumerate() {
        document.apply(edit).map_err(|reason| Refusal { index, reason })?;
    }
    Ok(())
}
