//! Reads and updates task records by compare-and-swap, since several replicas may change one at once.

use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::messages;
use serde_json::json;

use super::record::{Record, State, now};
use super::store::AnyStore;
use crate::util::hash::short_hash;
use crate::{Identity, ToolError};

/// How often the replica that runs a task shows that it is alive.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(500);
/// A task with no heartbeat for this long may have been abandoned.
const LEASE: Duration = Duration::from_secs(15);
/// After the lease expires, a reader must see no heartbeat in this many checks before it fails the task. Relying on the
/// clock alone would fail the tasks of a machine that has just woken, or of a replica whose clock is behind.
const LOOKS: usize = 6;
const MAX_TRIES: usize = 20;

/// A hash of a task's owner and id. Another caller therefore finds nothing, and the store never holds a usable id.
#[derive(Clone)]
pub(super) struct Key(String);

impl Key {
    pub fn new(id: &str, owner: &Identity) -> Self {
        Self(short_hash(&json!([owner.subject(), id]).to_string()))
    }
}

#[derive(Clone)]
pub(super) struct TaskRecords {
    pub store: Arc<dyn AnyStore>,
    /// How long a record is kept, counted from the task's start.
    pub ttl: Duration,
}

impl TaskRecords {
    /// Returns false if the key is taken.
    pub async fn insert(&self, caller: &Identity, key: &Key, record: &Record) -> Result<bool, ToolError> {
        self.store.remove_older_than(self.ttl).await?;
        self.store.insert_for(caller, &key.0, &serde_json::to_string(record)?).await
    }

    pub async fn get(&self, key: &Key) -> Result<Option<Record>, ToolError> {
        let mut record = self.update(key, |_| {}).await?;
        let in_doubt = record.as_ref().filter(|record| !record.has_ended() && is_older(record.updated, LEASE));
        let Some(last_beat) = in_doubt.map(|record| record.updated) else { return Ok(record) };
        for look in 1..=LOOKS {
            tokio::time::sleep(HEARTBEAT).await;
            let give_up = |record: &mut Record| {
                if look == LOOKS && record.updated == last_beat {
                    record.state = State::Failed(messages::TASK_ABANDONED.into());
                    record.updated = now();
                }
            };
            record = self.update(key, give_up).await?;
            if record.as_ref().is_none_or(|record| record.updated != last_beat) {
                break;
            }
        }
        Ok(record)
    }

    /// Applies `change` and returns the resulting record. The record of a task that has ended never changes.
    pub async fn update(&self, key: &Key, change: impl Fn(&mut Record)) -> Result<Option<Record>, ToolError> {
        for _ in 0..MAX_TRIES {
            let Some(old) = self.store.get(&key.0).await? else { return Ok(None) };
            let mut record: Record = serde_json::from_str(&old)?;
            if is_older(record.created, self.ttl) {
                return Ok(None);
            }
            if record.has_ended() {
                return Ok(Some(record));
            }
            change(&mut record);
            let new = serde_json::to_string(&record)?;
            if new == old || self.store.replace(&key.0, &old, &new).await? {
                return Ok(Some(record));
            }
        }
        Err(ToolError::internal(format!("the task store refused {MAX_TRIES} times to replace a task")))
    }
}

fn is_older(time: i64, age: Duration) -> bool {
    u128::try_from(now() - time).is_ok_and(|elapsed| elapsed > age.as_millis())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MemoryTaskStore;

    #[tokio::test]
    async fn a_silent_task_fails_for_good_unless_it_wakes_and_an_old_one_is_gone() {
        let records = TaskRecords { store: Arc::new(MemoryTaskStore::new(1 << 20)), ttl: Duration::from_secs(60) };
        let insert = async |id, seconds: i64| {
            let key = Key::new(id, &Identity::default());
            let time = now() - seconds * 1000;
            let record = Record { created: time, updated: time, ..Record::new(String::new(), Default::default()) };
            assert!(records.insert(&Identity::default(), &key, &record).await.unwrap());
            key
        };
        let fresh = insert("a", 5).await;
        let silent = insert("b", 20).await;
        let old = insert("c", 70).await;
        assert!(!records.get(&fresh).await.unwrap().unwrap().has_ended());
        assert!(records.get(&silent).await.unwrap().unwrap().has_ended());
        let late = records.update(&silent, |record| record.state = State::Cancelled).await.unwrap().unwrap();
        assert!(matches!(late.state, State::Failed(_)));
        assert!(records.get(&old).await.unwrap().is_none());

        let woken = insert("d", 20).await;
        let (read, _) = tokio::join!(biased; records.get(&woken), records.update(&woken, |record| record.updated += 1));
        assert!(!read.unwrap().unwrap().has_ended());
    }
}
