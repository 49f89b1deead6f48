use std::collections::HashMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::store::{TaskStore, store_is_full};
use crate::limits::owner::Owner;
use crate::limits::size::stored_size;
use crate::{Identity, ToolError};

/// A [`TaskStore`] in this process's memory. Its tasks are lost on a restart, and other replicas cannot see them.
pub struct MemoryTaskStore {
    capacity: usize,
    tasks: Mutex<HashMap<String, Entry>>,
}

struct Entry {
    owner: Owner,
    inserted: Instant,
    task: String,
}

impl MemoryTaskStore {
    /// Creates a store that holds `capacity` bytes.
    ///
    /// It refuses new tasks from a caller who has used up their share. Running tasks can still store their results.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, tasks: Mutex::default() }
    }

    fn tasks(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl TaskStore for MemoryTaskStore {
    async fn insert(&self, key: &str, task: &str) -> Result<bool, ToolError> {
        self.insert_for(&Identity::default(), key, task).await
    }

    async fn insert_for(&self, caller: &Identity, key: &str, task: &str) -> Result<bool, ToolError> {
        let owner = Owner::of(caller);
        let mut tasks = self.tasks();
        if tasks.contains_key(key) {
            return Ok(false);
        }
        let held = tasks.values().map(|entry| (&entry.owner, stored_size(entry.task.len())));
        if !owner.has_room(stored_size(task.len()), self.capacity as u64, held) {
            return Err(store_is_full());
        }
        tasks.insert(key.into(), Entry { owner, inserted: Instant::now(), task: task.into() });
        Ok(true)
    }

    async fn get(&self, key: &str) -> Result<Option<String>, ToolError> {
        Ok(self.tasks().get(key).map(|entry| entry.task.clone()))
    }

    async fn replace(&self, key: &str, old: &str, new: &str) -> Result<bool, ToolError> {
        let mut tasks = self.tasks();
        let Some(entry) = tasks.get_mut(key).filter(|entry| entry.task == old) else { return Ok(false) };
        entry.task = new.into();
        Ok(true)
    }

    async fn remove_older_than(&self, age: Duration) -> Result<(), ToolError> {
        self.tasks().retain(|_, entry| entry.inserted.elapsed() < age);
        Ok(())
    }
}

impl fmt::Debug for MemoryTaskStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryTaskStore").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_store_refuses_new_tasks_until_old_ones_expire() {
        let store = MemoryTaskStore::new(2 * stored_size(1) as usize);
        assert!(store.insert("a", "1").await.unwrap() && store.insert("b", "1").await.unwrap());
        assert!(!store.insert("a", "2").await.unwrap());
        assert!(store.insert("c", "1").await.unwrap_err().to_string().contains("too many tasks"));
        assert!(!store.replace("a", "2", "3").await.unwrap() && store.replace("a", "1", "3").await.unwrap());
        store.remove_older_than(Duration::ZERO).await.unwrap();
        assert!(store.insert("c", "1").await.unwrap());
    }
}
