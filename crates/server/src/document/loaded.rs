//! One document in a replica's memory, and how it is loaded, saved and compacted.

use mcp_widget_data::document::{Author, Change, Entry, Log, Prepared, Snapshot, to_json};
use mcp_widget_protocol::messages;
use mcp_widget_protocol::{Document, Value, decode};

use super::options::Limits;
use crate::{Identity, SqlStore, ToolError};

/// A smaller document is measured at each edit. A larger one is measured only when its edits may have filled it.
const ALWAYS_MEASURED_BYTES: usize = 16 << 10;
/// A log is compacted once its entries take more than this, or more than the document itself if that is larger.
const LOG_BYTES: usize = 1 << 20;

pub(super) struct Loaded<D: Document> {
    pub log: Log<D>,
    id: String,
    limits: Limits,
    /// The revision of the latest snapshot in the store. It is `None` if that has an earlier format.
    pub snapshot_revision: Option<u64>,
    /// The revision of the base in the store, if the log starts from that base.
    base_revision: Option<u64>,
    /// The document's bytes when it was last measured.
    size: usize,
    /// The size of the entries since the last measurement.
    growth: usize,
    /// The most that the document may take, given what is left of its creator's share of the store.
    allowed_size: usize,
    /// Whether `apply` has put a value into the document that JSON cannot represent. Only an edit that repairs the
    /// document is then accepted.
    is_unwritable: bool,
}

impl<D: Document> Loaded<D> {
    /// Reads the latest snapshot, and applies the entries after it.
    pub async fn load(store: &SqlStore, id: &str, limits: Limits, caller: &Identity) -> Result<Self, ToolError> {
        let rows = store.whole_log(id).await?;
        let latest = rows.iter().rev().find_map(|row| row.snapshot.as_deref());
        let json = latest.ok_or_else(|| ToolError::internal("a document has no snapshot"))?;
        let stored: Snapshot<Value> = serde_json::from_str(json)?;
        let is_current = stored.format == D::VERSION;
        let head = upgrade_snapshot::<D>(stored)?;
        let snapshot_revision = head.revision;

        let (earlier, later) = rows.split_at(rows.partition_point(|row| row.revision <= snapshot_revision));
        let history = earlier.iter().rposition(|row| row.base.is_some()).filter(|_| is_current).and_then(|first| {
            let base = serde_json::from_str(earlier[first].base.as_ref()?).ok()?;
            let entries = earlier[first + 1..].iter().map(|row| decode_entry::<D>(row.entry.as_ref()?).ok());
            Some((base, entries.collect::<Option<Vec<_>>>()?))
        });
        let mut log = Log::new(head);
        let has_history = history.is_some_and(|(base, entries)| log.add_history(base, entries));
        let mut loaded = Self {
            id: id.into(),
            limits,
            snapshot_revision: is_current.then_some(snapshot_revision),
            base_revision: has_history.then(|| log.base().1),
            log,
            size: json.len(),
            growth: 0,
            allowed_size: 0,
            is_unwritable: false,
        };
        later.iter().filter_map(|row| row.entry.as_deref()).try_for_each(|entry| loaded.follow(entry))?;
        loaded.find_room(store, caller).await?;
        Ok(loaded)
    }

    /// Applies the entries that other replicas have added. Returns false if the document must be reloaded.
    pub async fn catch_up(&mut self, store: &SqlStore) -> Result<bool, ToolError> {
        let entries = store.entries_after(&self.id, self.log.head().revision).await?;
        Ok(entries.is_some_and(|entries| entries.iter().all(|entry| self.follow(entry).is_ok())))
    }

    /// Refuses a change that JSON cannot represent, or that makes the document too large. A change that shrinks the
    /// document is never too large.
    pub fn check(&mut self, prepared: &Prepared<D>) -> Result<(), String> {
        let entry_bytes = to_json(prepared.entry())?.len();
        let Some(document) = prepared.document() else { return Ok(()) };
        let estimate = self.size + self.growth + entry_bytes;
        let is_risky = self.is_unwritable || matches!(prepared.entry().change, Change::Undo(_));
        if !is_risky && estimate > ALWAYS_MEASURED_BYTES && estimate <= self.allowed_size {
            self.growth += entry_bytes;
            return Ok(());
        }
        let size = to_json(document)?.len();
        if size > self.allowed_size && size > to_json(&self.log.head().document)?.len() {
            return Err(if size > self.limits.max_bytes { too_large::<D>(size, self.limits) } else { no_room::<D>() });
        }
        self.size = size;
        self.growth = 0;
        Ok(())
    }

    /// Stores an entry and then commits it. Returns false if another replica stored one first.
    pub async fn append(&mut self, store: &SqlStore, prepared: Prepared<D>) -> Result<bool, ToolError> {
        let entry = prepared.entry();
        let revision = entry.revision;
        // An undo is stored with a snapshot, because it depends on the base, which may have moved by the next load.
        let is_undo = matches!(entry.change, Change::Undo(_));
        let snapshot = is_undo.then(|| encode(&self.log.head_after(&prepared))).transpose()?;
        let is_stored = store.append_entry(&self.id, revision, &encode(entry)?, snapshot.as_deref()).await?;
        if is_stored {
            self.log.commit(prepared);
        }
        Ok(is_stored)
    }

    /// Returns the latest revision that the model knows: the one that it last read (`stored`), or its own last edit.
    pub fn seen_by_model(&self, stored: u64) -> u64 {
        let latest_own = self.log.entries().rfind(|entry| entry.author == Author::Model);
        latest_own.map_or(stored, |entry| entry.revision.max(stored))
    }

    pub fn needs_compaction(&self) -> bool {
        self.log.entries().len() > self.limits.undo_depth.saturating_mul(2)
    }

    /// Stores a snapshot of the present state, so that loading replays no entry, and compacts the log.
    pub async fn checkpoint(&mut self, store: &SqlStore, caller: &Identity) -> Result<(), ToolError> {
        let revision = self.log.head().revision;
        if self.snapshot_revision == Some(revision) {
            return Ok(());
        }
        let snapshot = to_json(self.log.head());
        self.is_unwritable = snapshot.is_err();
        // The earlier snapshot and the entries after it still make up the document.
        let Ok(snapshot) =
            snapshot.inspect_err(|problem| tracing::error!(kind = D::KIND, problem, "a document has no snapshot"))
        else {
            return Ok(());
        };
        // The previous snapshot is kept, because another replica may be about to send it.
        store.put_snapshot(&self.id, revision, &snapshot, self.snapshot_revision.unwrap_or(revision)).await?;
        self.snapshot_revision = Some(revision);
        self.size = snapshot.len();
        self.growth = 0;

        store.note_seen_by_model(&self.id, self.seen_by_model(0)).await?;
        let log_bytes = self.compact()?;
        let (base, base_revision) = self.log.base();
        if self.base_revision != Some(base_revision) {
            store.put_base(&self.id, base_revision, &encode(base)?).await?;
            self.base_revision = Some(base_revision);
        }
        // The store holds the base, and two snapshots.
        store.put_document_size(&self.id, 3 * self.size + log_bytes).await?;
        self.find_room(store, caller).await
    }

    /// Folds the oldest entries into the base if the log is too long or too large. Returns the size of the rest.
    fn compact(&mut self) -> Result<usize, ToolError> {
        let has_room = self.allowed_size > self.size;
        let max_bytes = if has_room { LOG_BYTES.max(self.size) } else { 0 };
        let sizes = self.log.entries().rev().map(|entry| serde_json::to_string(entry).map(|json| json.len()));
        let sizes = sizes.collect::<Result<Vec<_>, _>>()?;
        let total = sizes.iter().sum();
        if !self.needs_compaction() && total <= max_bytes {
            return Ok(total);
        }
        // Only half of the allowance is kept, so that the next compaction is not due at once.
        let mut kept = 0;
        let mut kept_bytes = 0;
        for size in sizes.into_iter().take(self.limits.undo_depth) {
            if kept_bytes + size > max_bytes / 2 {
                break;
            }
            kept += 1;
            kept_bytes += size;
        }
        self.log.compact(kept);
        Ok(kept_bytes)
    }

    async fn find_room(&mut self, store: &SqlStore, caller: &Identity) -> Result<(), ToolError> {
        let room = usize::try_from(store.room_for_documents(caller, &self.id).await?).unwrap_or(usize::MAX);
        self.allowed_size = self.limits.max_bytes.min(self.size.saturating_add(room / 3));
        Ok(())
    }

    fn follow(&mut self, json: &str) -> Result<(), ToolError> {
        self.growth += json.len();
        self.log.follow(decode_entry::<D>(json)?).map_err(|refusal| {
            let problem = format!("`apply` refuses an edit that an earlier release has accepted ({})", refusal.reason);
            unreadable::<D>(&problem)
        })
    }
}

pub(super) fn too_large<D: Document>(size: usize, limits: Limits) -> String {
    format!("The {} would take {size} bytes, and the most allowed is {}. Remove something.", D::KIND, limits.max_bytes)
}

pub(super) fn no_room<D: Document>() -> String {
    messages::fill(messages::DOCUMENT_STORE_FULL, &[D::KIND])
}

fn encode(value: &impl serde::Serialize) -> Result<String, ToolError> {
    to_json(value).map_err(|problem| ToolError::internal(format!("a document cannot be stored. {problem}")))
}

fn upgrade_snapshot<D: Document>(stored: Snapshot<Value>) -> Result<Snapshot<D>, ToolError> {
    let Snapshot { format, revision, document, views } = stored;
    check_format::<D>(format)?;
    let document = if format == D::VERSION {
        decode(&document)
            .map_err(|error| unreadable::<D>(&format!("its type has changed, but not its `VERSION`: {error}")))?
    } else {
        D::migrate(format, &document)
            .ok_or_else(|| unreadable::<D>(&format!("`migrate` does not take version {format}")))?
    };
    Ok(Snapshot { format: D::VERSION, revision, document, views })
}

fn decode_entry<D: Document>(json: &str) -> Result<Entry<D::Edit>, ToolError> {
    let Entry::<Value> { format, revision, author, change } = serde_json::from_str(json)?;
    check_format::<D>(format)?;
    let problem = || unreadable::<D>(&format!("an edit of version {format} does not decode. Write `migrate_edit`"));
    Ok(Entry { format: D::VERSION, revision, author, change: change.upgrade::<D>(format).ok_or_else(problem)? })
}

fn check_format<D: Document>(format: u32) -> Result<(), ToolError> {
    if format > D::VERSION {
        return Err(unreadable::<D>(&format!("it has version {format}, and this server knows only {}", D::VERSION)));
    }
    Ok(())
}

fn unreadable<D: Document>(problem: &str) -> ToolError {
    ToolError::new(format!("This server cannot open the {}, which stays as it was stored: {problem}.", D::KIND))
}
