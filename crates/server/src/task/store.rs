use std::fmt;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::{Identity, ToolError};
use mcp_widget_protocol::messages;

const TIMEOUT_SECONDS: u32 = 10;

/// Keeps tasks, each as a text under a key of 32 characters. Replicas need one that they share, such as
/// `SqlStore`. Each method has 10 seconds.
pub trait TaskStore: Send + Sync + 'static {
    /// Keeps a new task, and tells whether it has. It must not if `key` is taken.
    fn insert(&self, key: &str, task: &str) -> impl Future<Output = Result<bool, ToolError>> + Send;

    /// As [`insert`](Self::insert), and the method that the server calls. A store that can fill up implements it to give
    /// each caller a share.
    fn insert_for(
        &self,
        _caller: &Identity,
        key: &str,
        task: &str,
    ) -> impl Future<Output = Result<bool, ToolError>> + Send {
        self.insert(key, task)
    }

    /// The task of `key`, if there is one.
    fn get(&self, key: &str) -> impl Future<Output = Result<Option<String>, ToolError>> + Send;

    /// Keeps `new` under `key` if the task there is `old`, in one atomic step, and tells whether it has.
    fn replace(&self, key: &str, old: &str, new: &str) -> impl Future<Output = Result<bool, ToolError>> + Send;

    /// Removes the tasks that were inserted longer ago than `age`.
    fn remove_older_than(&self, age: Duration) -> impl Future<Output = Result<(), ToolError>> + Send;
}

pub(crate) fn store_is_full() -> ToolError {
    ToolError::new(messages::TASK_STORE_FULL)
}

type Outcome<'a, T> = BoxFuture<'a, Result<T, ToolError>>;

/// A [`TaskStore`] as a trait object, which neither hangs nor panics.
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
        // Second by second, so that a time for which the whole process was paused counts as one.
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
