use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::UploadStore;
use crate::ToolError;

/// What a part is counted as at least, so that the number of empty ones has a limit too.
const LEAST_COST: u64 = 4096;

/// Keeps parts in this process.
pub struct MemoryUploadStore {
    capacity: u64,
    parts: Mutex<Parts>,
}

/// By upload and index, with the time at which each was put.
type Parts = BTreeMap<(String, u32), (Instant, Vec<u8>)>;

impl MemoryUploadStore {
    /// It refuses a part that would take it past `capacity` bytes.
    pub fn new(capacity: u64) -> Self {
        Self { capacity, parts: Mutex::default() }
    }

    fn parts(&self) -> MutexGuard<'_, Parts> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl UploadStore for MemoryUploadStore {
    async fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> Result<(), ToolError> {
        let cost = |bytes: &[u8]| LEAST_COST.max(bytes.len() as u64);
        let (mut parts, key) = (self.parts(), (upload.to_owned(), index));
        parts.remove(&key);
        if parts.values().map(|(_, bytes)| cost(bytes)).sum::<u64>() + cost(&bytes) > self.capacity {
            return Err(ToolError::new("The server is receiving too many files. Try again later."));
        }
        parts.insert(key, (Instant::now(), bytes));
        Ok(())
    }

    async fn take(&self, upload: &str) -> Result<Vec<(u32, Vec<u8>)>, ToolError> {
        let mut taken = Vec::new();
        self.parts().retain(|(other, index), (_, bytes)| {
            if other == upload {
                taken.push((*index, std::mem::take(bytes)));
            }
            other != upload
        });
        Ok(taken)
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        self.parts().retain(|_, (put, _)| put.elapsed() < age);
        Ok(())
    }
}

impl fmt::Debug for MemoryUploadStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryUploadStore").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}
