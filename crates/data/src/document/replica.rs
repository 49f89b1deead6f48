//! A view's copy of a document, with the user's edits that the server has not confirmed.

use mcp_widget_protocol::Document;
use mcp_widget_protocol::document_sync::{Save, SnapshotPart, Update, Wait};
use mcp_widget_protocol::messages;
use serde::{Deserialize, Serialize};

use super::entry::{Author, Batch, BatchId, Change, Entry, Snapshot};
use super::json::{Decoder, to_json};
use super::log::Log;
use super::undo::UndoHistory;

/// A view keeps between this many entries and twice as many. An undo of an older one waits for the server.
const KEPT_ENTRIES: usize = 200;
/// The bytes of batches in one call, unless a single batch has more.
const SAVE_BYTES: usize = 30_000;

/// A view's copy of a document, with the user's unconfirmed edits applied on top.
///
/// It does no I/O. A driver asks it for the next call, and passes it each reply.
pub struct Replica<D: Document> {
    handle: String,
    view: String,
    batch_count: u32,
    /// The log as the server has confirmed it.
    confirmed: Option<Log<D>>,
    /// The confirmed log plus the pending batches that still apply. It is `None` while nothing is pending.
    predicted: Option<Log<D>>,
    pending: Vec<Pending<D::Edit>>,
    history: UndoHistory<D::Edit>,
    needs_snapshot: bool,
    download: Option<Download>,
    refusal: Option<String>,
    unavailable: Option<String>,
    changes: u32,
}

struct Pending<E> {
    batch: Batch<E>,
    json: String,
    /// Whether the server has acknowledged the batch. Its decision arrives later, as an entry of the log.
    is_delivered: bool,
}

struct Download {
    revision: u64,
    characters: u32,
    text: String,
}

/// The unsaved edits that a view must keep across a remount, so that the user's work is not lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    format: u32,
    batches: Vec<String>,
    refusal: Option<String>,
}

impl<D: Document> Replica<D> {
    /// Creates an empty replica of the document `handle`. `view` is a random id that no other mounted view has.
    pub fn new(handle: String, view: String) -> Self {
        Self {
            handle,
            view,
            batch_count: 0,
            confirmed: None,
            predicted: None,
            pending: Vec::new(),
            history: UndoHistory::default(),
            needs_snapshot: true,
            download: None,
            refusal: None,
            unavailable: None,
            changes: 0,
        }
    }

    /// Returns the document as the user should see it, or `None` until it has loaded.
    pub fn document(&self) -> Option<&D> {
        Some(&self.predicted.as_ref().or(self.confirmed.as_ref())?.head().document)
    }

    /// Returns the document as the server last confirmed it.
    pub fn confirmed(&self) -> Option<&Snapshot<D>> {
        self.confirmed.as_ref().map(Log::head)
    }

    /// Returns a counter that increases whenever [`document`](Self::document) may have changed.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    /// Returns whether the replica is waiting for a snapshot. Meanwhile its document may be outdated.
    pub fn is_loading(&self) -> bool {
        self.needs_snapshot
    }

    /// Returns whether any of the user's batches still awaits the server's decision.
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Returns the reason why the server refused a batch, until it is dismissed.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// Forgets the [refusal](Self::refusal).
    pub fn dismiss_refusal(&mut self) {
        self.refusal = None;
    }

    /// Returns the reason why this view cannot open the document, if there is one.
    pub fn unavailable(&self) -> Option<&str> {
        self.unavailable.as_deref()
    }

    /// Returns the undo and redo stacks.
    pub fn history(&self) -> &UndoHistory<D::Edit> {
        &self.history
    }

    /// Applies the edits as one batch, unless one of them is refused.
    pub fn apply(&mut self, edits: Vec<D::Edit>) -> Result<(), String> {
        if let Some(reason) = &self.unavailable {
            return Err(reason.clone());
        }
        if edits.is_empty() {
            return Ok(());
        }
        let batch = Batch { id: self.next_id(), change: Change::Edits(edits.clone()) };
        let json = to_json(&batch)?;
        self.predict(&batch)?;
        self.history.record(batch.id.clone(), edits);
        self.enqueue(batch, json);
        Ok(())
    }

    /// Undoes the user's latest batch, and keeps what others have done since.
    pub fn undo(&mut self) {
        let change = self.history.undo(self.next_id());
        self.submit(change);
    }

    /// Redoes the batch that was undone last.
    pub fn redo(&mut self) {
        let change = self.history.redo(self.next_id());
        self.submit(change);
    }

    /// Returns the long poll that brings this replica up to date. The driver sets how long it may wait.
    pub fn next_wait(&self) -> Wait {
        Wait {
            document: self.handle.clone(),
            format: D::VERSION,
            after: self.confirmed().filter(|_| !self.needs_snapshot).map(|head| head.revision),
            snapshot: self.download.as_ref().map(|download| download.revision),
            offset: self.download.as_ref().map_or(0, |download| download.characters),
            ..Wait::default()
        }
    }

    /// Returns the call that saves the oldest undelivered batches. Only one such call may be in flight.
    pub fn next_save(&self) -> Option<Save> {
        let mut batches = Vec::new();
        let mut bytes = 0;
        for pending in self.pending.iter().filter(|pending| !pending.is_delivered) {
            bytes += pending.json.len();
            if bytes > SAVE_BYTES && !batches.is_empty() {
                break;
            }
            batches.push(pending.json.clone());
        }
        let after = self.confirmed().map_or(0, |head| head.revision);
        let is_due = !batches.is_empty() && self.unavailable.is_none();
        is_due.then(|| Save { document: self.handle.clone(), format: D::VERSION, after, batches })
    }

    /// Processes the reply to `save`.
    pub fn receive_saved<J: Decoder>(&mut self, save: &Save, update: &Update) {
        if update.unavailable.is_none() {
            for pending in self.pending.iter_mut().filter(|pending| save.batches.contains(&pending.json)) {
                pending.is_delivered = true;
            }
        }
        // The reply to a poll may have overtaken this one, and already brought what this one says is missing.
        let is_overtaken = update.needs_snapshot && self.confirmed().is_some_and(|head| head.revision > save.after);
        if !is_overtaken {
            self.receive::<J>(update);
        }
    }

    /// Replaces the first batch of `save`, which cannot be sent, with a refusal for the server to log.
    pub fn abandon(&mut self, save: &Save, reason: String) {
        if let Some(pending) = self.pending.iter_mut().find(|pending| save.batches.first() == Some(&pending.json)) {
            pending.batch.change = Change::Refused(reason);
            pending.json = to_json(&pending.batch).unwrap_or_default();
            self.rebase();
        }
    }

    /// Processes the reply to a poll. Replies may come twice, late, or out of order.
    pub fn receive<J: Decoder>(&mut self, update: &Update) {
        if update.unavailable.is_some() {
            self.unavailable.clone_from(&update.unavailable);
            return;
        }
        if let Some(part) = &update.snapshot {
            self.receive_part::<J>(part);
        }
        if !self.needs_snapshot && !update.entries.is_empty() {
            self.needs_snapshot = self.follow::<J>(&update.entries).is_none();
            self.rebase();
        }
        self.needs_snapshot |= update.needs_snapshot;
    }

    /// Returns what must be stored for the next mount, if anything.
    pub fn unsaved(&self) -> Option<Unsaved> {
        let batches = self.pending.iter().map(|pending| pending.json.clone()).collect();
        let is_needed = self.has_pending() || self.refusal.is_some();
        is_needed.then(|| Unsaved { format: D::VERSION, batches, refusal: self.refusal.clone() })
    }

    /// Restores the batches of an earlier mount. They keep their ids, so none is applied twice.
    pub fn restore_unsaved<J: Decoder>(&mut self, unsaved: Unsaved) {
        self.refusal = self.refusal.take().or(unsaved.refusal);
        let restore = |json: &String| {
            let Batch { id, change } = J::decode(json)?;
            let change = Change::upgrade::<D>(change, unsaved.format)
                .unwrap_or(Change::Refused(messages::EDITS_OUTDATED.into()));
            let batch = Batch { id, change };
            Some(Pending { json: to_json(&batch).ok()?, batch, is_delivered: false })
        };
        self.pending.splice(..0, unsaved.batches.iter().filter_map(restore));
        self.rebase();
    }

    /// Restores the undo and redo stacks of an earlier mount, unless the user has already edited in this one.
    pub fn restore_history(&mut self, history: UndoHistory<D::Edit>) {
        if self.batch_count == 0 {
            self.history = history;
        }
    }

    /// Shows the document from an earlier mount until the server's snapshot arrives.
    pub fn restore_confirmed(&mut self, snapshot: Snapshot<D>) {
        if self.confirmed.is_none() && snapshot.format == D::VERSION {
            self.confirmed = Some(Log::new(snapshot));
            self.rebase();
        }
    }

    fn next_id(&self) -> BatchId {
        BatchId { view: self.view.clone(), number: self.batch_count + 1 }
    }

    /// An undo or a redo is sent even if it cannot be predicted, since the server's log reaches further back.
    fn submit(&mut self, change: Option<Change<D::Edit>>) {
        let Some(change) = change else { return };
        let batch = Batch { id: self.next_id(), change };
        let _ = self.predict(&batch);
        let json = to_json(&batch).unwrap_or_default();
        self.enqueue(batch, json);
    }

    fn enqueue(&mut self, batch: Batch<D::Edit>, json: String) {
        self.batch_count += 1;
        self.changes += 1;
        self.pending.push(Pending { batch, json, is_delivered: false });
    }

    fn predict(&mut self, batch: &Batch<D::Edit>) -> Result<(), String> {
        let confirmed = self.confirmed.as_ref().ok_or(messages::DOCUMENT_NOT_LOADED)?;
        let predicted = self.predicted.get_or_insert_with(|| confirmed.clone());
        let prepared = predicted.prepare(Author::View(batch.id.clone()), batch.change.clone());
        predicted.commit(prepared.map_err(|refusal| refusal.reason)?);
        Ok(())
    }

    fn receive_part<J: Decoder>(&mut self, part: &SnapshotPart) {
        if !self.needs_snapshot {
            return;
        }
        if part.offset == 0 {
            self.download = Some(Download { revision: part.revision, characters: 0, text: String::new() });
        }
        let is_next =
            |download: &&mut Download| (download.revision, download.characters) == (part.revision, part.offset);
        let Some(download) = self.download.as_mut().filter(is_next) else { return };
        download.text += &part.text;
        download.characters += part.text.chars().count() as u32;
        let Some(download) = self.download.take_if(|_| part.is_last) else { return };
        match J::decode(&download.text) {
            Some(snapshot) => self.confirmed = Some(Log::new(snapshot)),
            None => self.unavailable = Some(messages::DOCUMENT_UNREADABLE.into()),
        }
        self.needs_snapshot = false;
        // Pending batches are sent again, because a database that was restored from a backup may have lost them.
        self.pending.iter_mut().for_each(|pending| pending.is_delivered = false);
        self.rebase();
    }

    /// Returns `None` if an entry cannot be applied, as when it undoes a batch from before this view's snapshot.
    fn follow<J: Decoder>(&mut self, entries: &[String]) -> Option<()> {
        let confirmed = self.confirmed.as_mut()?;
        for json in entries {
            let entry = J::decode(json).filter(|entry: &Entry<D::Edit>| entry.format == D::VERSION)?;
            if entry.revision <= confirmed.head().revision {
                continue;
            }
            if let Some(batch) = entry.batch().filter(|_| matches!(entry.change, Change::Refused(_))) {
                self.history.forget(batch);
            }
            confirmed.follow(entry).ok()?;
        }
        if confirmed.entries().len() > 2 * KEPT_ENTRIES {
            confirmed.compact(KEPT_ENTRIES);
        }
        Some(())
    }

    /// Drops the batches that the server has decided on, and replays the others over its state.
    fn rebase(&mut self) {
        self.changes += 1;
        self.predicted = None;
        for pending in std::mem::take(&mut self.pending) {
            let id = &pending.batch.id;
            let Some(progress) = self.confirmed.as_ref().and_then(|confirmed| confirmed.decision_on(id)) else {
                let _ = self.predict(&pending.batch);
                self.pending.push(pending);
                continue;
            };
            if let Some((_, reason)) = progress.refusal.as_ref().filter(|(number, _)| *number == id.number) {
                self.refusal = Some(reason.clone());
                self.history.forget(id);
            }
        }
    }
}
