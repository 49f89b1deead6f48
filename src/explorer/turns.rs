//! Limits the queries that run at once, so that one caller's cannot keep all others waiting.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{AcquireError, OwnedSemaphorePermit, Semaphore};

const QUERIES_AT_ONCE: usize = 4;
const QUERIES_OF_ONE_CALLER: usize = 3;

pub struct Turns {
    all: Arc<Semaphore>,
    by_caller: Mutex<HashMap<String, Weak<Semaphore>>>,
}

impl Turns {
    pub fn new() -> Self {
        Self { all: Arc::new(Semaphore::new(QUERIES_AT_ONCE)), by_caller: Mutex::default() }
    }

    pub async fn take(&self, caller: &str) -> Result<[OwnedSemaphorePermit; 2], AcquireError> {
        Ok([self.of_caller(caller).acquire_owned().await?, self.all.clone().acquire_owned().await?])
    }

    fn of_caller(&self, caller: &str) -> Arc<Semaphore> {
        let mut by_caller = self.by_caller.lock().unwrap_or_else(PoisonError::into_inner);
        by_caller.retain(|_, turns| turns.strong_count() > 0);
        let known = by_caller.get(caller).and_then(Weak::upgrade);
        let turns = known.unwrap_or_else(|| Arc::new(Semaphore::new(QUERIES_OF_ONE_CALLER)));
        by_caller.insert(caller.into(), Arc::downgrade(&turns));
        turns
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_caller_who_has_taken_all_of_their_turns_leaves_one_for_another() {
        let (turns, mut held) = (Turns::new(), Vec::new());
        for caller in ["a", "a", "a", "a", "b", "c"] {
            held.push(tokio::time::timeout(Duration::ZERO, turns.take(caller)).await.ok());
        }
        assert_eq!(held.iter().map(Option::is_some).collect::<Vec<_>>(), [true, true, true, false, true, false]);
    }
}
