//! Creates the documents of one type, caches them in memory, and locks each one while it is in use.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota};
use lru::LruCache;
use mcp_widget_data::document::{Prepared, Snapshot, to_json};
use mcp_widget_protocol::Document;
use mcp_widget_protocol::messages;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use tokio::time::Instant;
use uuid::Uuid;

use super::database::Database;
use super::loaded::{Loaded, no_room, too_large};
use super::options::Limits;
use crate::limits::size::stored_size;
use crate::request::info::Request;
use crate::request::shutdown::Shutdown;
use crate::{Identity, ToolError};

/// The size of the cache. An evicted document is loaded again on its next use. A view's long poll does not need the
/// document in memory.
const DOCUMENTS_IN_MEMORY: NonZeroUsize = NonZeroUsize::new(64).unwrap();
/// A snapshot is stored once a document has had no edit for this long.
const CHECKPOINT_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_CHECKPOINT_DELAY: Duration = Duration::from_secs(30);

pub(super) struct Collection<D: Document> {
    pub database: Arc<Database>,
    limits: Limits,
    quota: Quota,
    slots: Mutex<LruCache<String, Arc<AsyncMutex<Slot<D>>>>>,
}

struct Slot<D: Document> {
    /// The document is taken out of the slot while it catches up, so that a failure leaves no partial state.
    loaded: Option<Loaded<D>>,
    limiter: DefaultDirectRateLimiter,
    last_edit: Instant,
    is_checkpoint_due: bool,
}

/// Exclusive access, on this replica, to a document that is up to date.
pub(super) struct DocumentGuard<'a, D: Document> {
    collection: &'a Collection<D>,
    request: &'a Request,
    id: &'a str,
    slot: OwnedMutexGuard<Slot<D>>,
    /// The revision that the model has last read.
    pub read_by_model: u64,
}

impl<D: Document> Collection<D> {
    pub fn new(database: Arc<Database>, limits: Limits, rate: NonZeroU32) -> Self {
        Self { database, limits, quota: Quota::per_minute(rate), slots: Mutex::new(LruCache::new(DOCUMENTS_IN_MEMORY)) }
    }

    /// Stores a new document and returns its handle.
    pub async fn create(&self, document: &D, caller: &Identity) -> Result<String, ToolError> {
        let base = to_json(document).map_err(ToolError::new)?;
        if base.len() > self.limits.max_bytes {
            return Err(ToolError::new(too_large::<D>(base.len(), self.limits)));
        }
        let snapshot = serde_json::to_string(&Snapshot::first(document.clone()))?;
        let id = format!("{}_{}", D::KIND, Uuid::new_v4().simple());
        let store = self.database.store().await?;
        store.remove_unused_documents(D::KIND, self.limits.max_age).await?;
        if store.room_for_documents(caller, &id).await? < stored_size(snapshot.len() + base.len()) {
            return Err(ToolError::new(no_room::<D>()));
        }
        store.insert_document(caller, D::KIND, &id, &snapshot, &base).await?;
        Ok(id)
    }

    /// Checks that the caller may open the document, and returns the revision that the model last read. An unknown
    /// handle, an expired one and another user's all get the same error.
    pub async fn authorize(&self, id: &str, caller: &Identity) -> Result<u64, ToolError> {
        let missing = || {
            ToolError::not_found(messages::fill(messages::DOCUMENT_MISSING, &[D::KIND, &self.limits.age_in_words()]))
        };
        if !id.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(missing());
        }
        let store = self.database.store().await?;
        store.open_document(caller, D::KIND, id, self.limits.max_age).await?.ok_or_else(missing)
    }

    pub async fn lock<'a>(&'a self, id: &'a str, request: &'a Request) -> Result<DocumentGuard<'a, D>, ToolError> {
        let read_by_model = self.authorize(id, &request.caller).await?;
        let slot = self.slot(id).lock_owned().await;
        let mut guard = DocumentGuard { collection: self, request, id, slot, read_by_model };
        guard.refresh().await?;
        Ok(guard)
    }

    fn slot(&self, id: &str) -> Arc<AsyncMutex<Slot<D>>> {
        let empty = || {
            let limiter = DefaultDirectRateLimiter::direct(self.quota);
            Arc::new(AsyncMutex::new(Slot {
                loaded: None,
                limiter,
                last_edit: Instant::now(),
                is_checkpoint_due: false,
            }))
        };
        self.slots.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(id.into(), empty).clone()
    }
}

impl<D: Document> DocumentGuard<'_, D> {
    pub fn loaded(&mut self) -> &mut Loaded<D> {
        self.slot.loaded.as_mut().expect("a guard is dropped when loading fails")
    }

    /// Counts one batch against the document's rate limit.
    pub fn count_batch(&self) -> Result<(), ToolError> {
        self.slot.limiter.check().map_err(|_| {
            let rate = self.collection.limits.batches_per_minute;
            ToolError::new(messages::fill(messages::TOO_MANY_EDITS, &[D::KIND, &rate.to_string()]))
        })
    }

    /// Stores an entry and wakes the views. Returns false if another replica stored one first, in which case the caller
    /// must prepare the change again.
    pub async fn append(&mut self, prepared: Prepared<D>) -> Result<bool, ToolError> {
        let store = self.collection.database.store().await?;
        if !self.loaded().append(store, prepared).await? {
            self.collection.authorize(self.id, &self.request.caller).await?;
            self.refresh().await?;
            return Ok(false);
        }
        self.collection.database.announce(self.id).await;
        self.slot.last_edit = Instant::now();
        if !std::mem::replace(&mut self.slot.is_checkpoint_due, true) {
            let slot = OwnedMutexGuard::mutex(&self.slot).clone();
            let database = Arc::downgrade(&self.collection.database);
            tokio::spawn(checkpoint_soon(slot, database, self.request.caller.clone(), self.request.shutdown.clone()));
        }
        Ok(true)
    }

    async fn refresh(&mut self) -> Result<(), ToolError> {
        let store = self.collection.database.store().await?;
        if let Some(mut loaded) = self.slot.loaded.take()
            && loaded.catch_up(store).await?
        {
            self.slot.loaded = Some(loaded);
            return Ok(());
        }
        self.slot.loaded = Some(Loaded::load(store, self.id, self.collection.limits, &self.request.caller).await?);
        Ok(())
    }
}

/// Stores a snapshot once the edits pause. It holds the call's `shutdown`, so a stopping server waits for it. Nothing
/// is lost if it never runs, because the log has every edit.
async fn checkpoint_soon<D: Document>(
    slot: Arc<AsyncMutex<Slot<D>>>,
    database: Weak<Database>,
    caller: Identity,
    shutdown: Shutdown,
) {
    let deadline = Instant::now() + LONGEST_CHECKPOINT_DELAY;
    loop {
        let is_stopping = shutdown.begun.run_until_cancelled(tokio::time::sleep(CHECKPOINT_PAUSE)).await.is_none();
        let Some(database) = database.upgrade() else { return };
        let Ok(store) = database.store().await else { return };
        let mut slot = slot.lock().await;
        let is_quiet = slot.last_edit.elapsed() >= CHECKPOINT_PAUSE;
        let is_overdue = Instant::now() >= deadline || slot.loaded.as_ref().is_some_and(Loaded::needs_compaction);
        if !is_stopping && !is_quiet && !is_overdue {
            continue;
        }
        slot.is_checkpoint_due = false;
        if let Some(loaded) = &mut slot.loaded
            && let Err(error) = loaded.checkpoint(store, &caller).await
        {
            tracing::error!(%error, kind = D::KIND, "a document's snapshot was not stored");
        }
        return;
    }
}
