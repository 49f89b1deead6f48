use std::fmt;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::{Identity, ToolError};
use mcp_widget_protocol::messages;

const TIMEOUT_SECONDS: u32 = 10;

/// A key-value store for the state of long-running tool calls.
///
/// Each task is a string under a key of 32 characters. Replicas must share one store, such as `SqlStore`. Each method
/// has a timeout of 10 seconds. Install a store with [`Server::task_store`](crate::Server::task_store).
pub trait TaskStore: Send + Sync + 'static {
    /// Stores a new task and returns `true`. If `key` is taken, it must change nothing and return `false`.
    fn insert(&self, key: &str, task: &str) -> impl Future<Output = Result<bool, ToolError>> + Send;

    /// Stores a new task on behalf of a caller. The default calls [`insert`](Self::insert).
    ///
    /// The server calls this method. Override it in a store that can fill up, to give each caller a share.
    fn insert_for(
        &self,
        _caller: &Identity,
        key: &str,
        task: &str,
    ) -> impl Future<Output = Result<bool, ToolError>> + Send {
        self.insert(key, task)
    }

    /// Returns the task under `key`, if there is one.
    fn get(&self, key: &str) -> impl Future<Output = Result<Option<String>, ToolError>> + Send;

    /// Atomically replaces the task under `key` with `new` if it equals `old`, and returns whether it did.
    fn replace(&self, key: &str, old: &str, new: &str) -> impl Future<Output = Result<bool, ToolError>> + Send;

    /// Removes the tasks that were inserted longer ago than `age`.
    fn remove_older_than(&self, age: Duration) -> impl Future<Output = Result<(), ToolError>> + Send;
}

pub(crate) fn store_is_full() -> ToolError {
    ToolError::new(messages::TASK_STORE_FULL)
}

type Outcome<'a, T> = BoxFuture<'a, Result<T, ToolError>>;

/// A [`TaskStore`] as a trait object, which turns timeouts and panics into errors.
pub(crate) trait AnyStore: Send + Sync {
    fn insert_for<'a>(&'a self, caller: &'a Identity, key: &'a str, task: &'a str) -> Outcome<'a, bool>;
    fn get<'a>(&'a self, key: &'a str) -> Outcome<'a, Option<String>>;
    fn replace<'a>(&'a self, key: &'a str, old: &'a str, new: &'a str) -> Outcome<'a, bool>;
    fn remove_older_than(&self, age: Duration) -> Outcome<'_, ()>;
}

impl<S: TaskStore> AnyStore for S {
    fn insert_for<'a>(&'a self, caller: &'a Identity, key: &'a str, task: &'a str) -> Outcome<'a, bool> {
        guarded(TaskStore::insert_for(self, caller, key, task))
    }

    fn get<'a>(&'a self, key: &'a str) -> Outcome<'a, Option<String>> {
        guarded(TaskStore::get(self, key))
    }

    fn replace<'a>(&'a self, key: &'a str, old: &'a str, new: &'a str) -> Outcome<'a, bool> {
        guarded(TaskStore::replace(self, key, old, new))
    }

    fn remove_older_than(&self, age: Duration) -> Outcome<'_, ()> {
        guarded(TaskStore::remove_older_than(self, age))
    }
}

fn guarded<'a, T>(work: impl Future<Output = Result<T, ToolError>> + Send + 'a) -> Outcome<'a, T> {
    Box::pin(async {
        let mut work = pin!(AssertUnwindSafe(work).catch_unwind());
        // The timeout runs in steps of a second, so that a pause of the whole process uses up only one step.
        for _ in 0..TIMEOUT_SECONDS {
            if let Ok(outcome) = tokio::time::timeout(Duration::from_secs(1), &mut work).await {
                return outcome.map_err(|_| ToolError::internal("the task store panicked"))?;
            }
        }
        Err(ToolError::internal("the task store did not answer in time"))
    })
}

impl fmt::Debug for dyn AnyStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TaskStore").finish_non_exhaustive()
    }
}
