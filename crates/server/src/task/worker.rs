//! Connects a running handler to its record: it writes progress and questions, and reads cancellations and answers.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use futures_util::future::BoxFuture;
use mcp_widget_protocol::{Progress, Value};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::record::{Record, State, now};
use super::records::{HEARTBEAT, Key, TaskRecords};
use crate::Identity;
use crate::elicitation::{Elicitor, Question, TIME_TO_ANSWER, none_came};
use crate::request::info::Request;
use crate::request::shutdown::Shutdown;
use crate::util::text::for_log;

/// How many times the worker tries to store a task's final state.
const MAX_TRIES: usize = 30;

pub(super) struct Worker {
    records: TaskRecords,
    key: Key,
    progress: Mutex<Option<Progress>>,
    questions: AtomicU32,
    cancellation: CancellationToken,
}

impl Worker {
    pub fn new(records: TaskRecords, key: Key) -> Arc<Self> {
        let (progress, questions, cancellation) = Default::default();
        Arc::new(Self { records, key, progress, questions, cancellation })
    }

    /// Returns the request that the task's handler sees, which outlives the request that started the task.
    pub fn detach(self: &Arc<Self>, request: &Request) -> Request {
        let worker = self.clone();
        let keep = move |progress| -> BoxFuture<'static, ()> {
            *worker.progress.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
            Box::pin(async {})
        };
        Request {
            elicitor: Some(self.clone()),
            on_progress: Some(Arc::new(keep)),
            cancellation: self.cancellation.clone(),
            extensions: None,
            ..request.clone()
        }
    }

    /// It holds `_shutdown` until the task's end is stored, so that a server which stops waits for that.
    pub async fn run(self: Arc<Self>, work: impl Future<Output = State>, _shutdown: Shutdown) {
        // The heartbeat has its own tokio task, because the handler may run for a long time without an `await`.
        let heartbeat = tokio::spawn(self.clone().beat());
        let state = work.await;
        self.cancellation.cancel();
        for _ in 0..MAX_TRIES {
            if self.update(|record| record.state = state.clone()).await.is_ok() {
                break;
            }
            sleep(HEARTBEAT).await;
        }
        heartbeat.abort();
    }

    async fn beat(self: Arc<Self>) {
        loop {
            sleep(HEARTBEAT).await;
            let Ok(record) = self.update(|_| {}).await else { continue };
            if record.is_none_or(|record| record.is_cancelled || record.has_ended()) {
                self.cancellation.cancel();
            }
        }
    }

    async fn update(&self, change: impl Fn(&mut Record)) -> Result<Option<Record>, ()> {
        let progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let with_heartbeat = |record: &mut Record| {
            (record.updated, record.progress) = (now(), progress.clone());
            change(record);
        };
        let outcome = self.records.update(&self.key, with_heartbeat).await;
        outcome.map_err(|cause| tracing::warn!(cause = for_log(&cause), "a task's state cannot be stored"))
    }

    async fn wait_for_answer(&self) -> Value {
        loop {
            sleep(HEARTBEAT).await;
            if let Ok(Some(Record { state: State::Answered(response), .. })) = self.records.get(&self.key).await {
                return response;
            }
        }
    }
}

impl Elicitor for Worker {
    fn ask<'a>(&'a self, question: &'a Question, _: &'a Identity) -> BoxFuture<'a, Result<Value, String>> {
        // A task may not use a key twice.
        let key = format!("{}-{}", question.key, self.questions.fetch_add(1, Ordering::Relaxed) + 1);
        let state = State::Asking(Box::new(Question { key, ..question.clone() }));
        Box::pin(async move {
            self.update(|record| record.state = state.clone()).await.map_err(|()| "the question cannot be stored")?;
            timeout(TIME_TO_ANSWER, self.wait_for_answer()).await.map_err(|_| none_came())
        })
    }
}
