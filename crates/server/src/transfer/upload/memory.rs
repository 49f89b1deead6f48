use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::store::{UploadStore, store_is_full};
use crate::limits::owner::Owner;
use crate::limits::size::stored_size;
use crate::{Identity, ToolError};

/// An [`UploadStore`] in this process's memory, for a server that has no replicas.
pub struct MemoryUploadStore {
    capacity: u64,
    uploads: Mutex<HashMap<String, Upload>>,
}

struct Upload {
    last_put: Instant,
    /// The parts by index. Each has its own owner, since a host's address may change during an upload.
    parts: HashMap<u32, (Owner, Vec<u8>)>,
}

impl MemoryUploadStore {
    /// Creates a store that holds `capacity` bytes. It refuses a part that would take a caller past their share.
    pub fn new(capacity: u64) -> Self {
        Self { capacity, uploads: Mutex::default() }
    }

    fn uploads(&self) -> MutexGuard<'_, HashMap<String, Upload>> {
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl UploadStore for MemoryUploadStore {
    async fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        self.put_for(&Identity::default(), upload, index, bytes).await
    }

    async fn put_for(&self, caller: &Identity, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        let owner = Owner::of(caller);
        let mut uploads = self.uploads();
        // A resent part replaces the first copy, so that copy must not count.
        uploads.get_mut(upload).and_then(|upload| upload.parts.remove(&index));
        let parts = uploads.values().flat_map(|upload| upload.parts.values());
        let held = parts.map(|(owner, bytes)| (owner, stored_size(bytes.len())));
        if !owner.has_room(stored_size(bytes.len()), self.capacity, held) {
            return Err(store_is_full());
        }
        let mut parts = uploads.remove(upload).map(|upload| upload.parts).unwrap_or_default();
        parts.insert(index, (owner, bytes));
        uploads.insert(upload.into(), Upload { last_put: Instant::now(), parts });
        Ok(())
    }

    async fn get(&self, upload: &str, index: u32) -> Result<Option<Vec<u8>>, ToolError> {
        Ok(self.uploads().get(upload).and_then(|upload| upload.parts.get(&index)).map(|(_, bytes)| bytes.clone()))
    }

    async fn take(&self, upload: &str) -> Result<Vec<(u32, Vec<u8>)>, ToolError> {
        let parts = self.uploads().remove(upload).into_iter().flat_map(|upload| upload.parts);
        Ok(parts.map(|(index, (_, bytes))| (index, bytes)).collect())
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        self.uploads().retain(|_, upload| upload.last_put.elapsed() < age);
        Ok(())
    }
}

impl fmt::Debug for MemoryUploadStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryUploadStore").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}
