//! Tasks: tool calls that keep running after their request has been answered.
//!
//! Replicas change a task's record by compare-and-swap. The replica that runs the task renews a lease on it.

mod following;
mod memory;
mod record;
mod records;
mod store;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use mcp_widget_protocol::{Value, messages};
pub use memory::MemoryTaskStore;
use record::{Record, State};
use records::{Key, TaskRecords};
use rmcp::model::{CallToolResult, CreateTaskResult, DetailedTask, InputResponses};
pub(crate) use store::AnyStore;
pub use store::TaskStore;
#[cfg(feature = "sql")]
pub(crate) use store::store_is_full;
use worker::Worker;

use crate::auth::access::Access;
use crate::dispatch::runner::Call;
use crate::dispatch::stop::Stop;
use crate::elicitation::Answers;
use crate::request::target::{Method, Target};
use crate::util::wire::convert;
use crate::{Context, FairPermit, FairSemaphore, Identity, ToolError};

const DEFAULT_CAPACITY: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(crate) struct TaskSettings {
    pub store: Option<Arc<dyn AnyStore>>,
    pub timeout: Duration,
    pub retention: Duration,
    pub concurrency: usize,
}

impl Default for TaskSettings {
    fn default() -> Self {
        let hour = Duration::from_secs(3600);
        Self { store: None, timeout: hour, retention: hour, concurrency: 64 }
    }
}

pub(crate) struct Tasks {
    records: TaskRecords,
    running: FairSemaphore,
    pub timeout: Duration,
}

/// How the call of a task has ended, and whether it was cancelled by then.
pub(crate) type CallOutcome = (Result<CallToolResult, Stop>, bool);

impl Tasks {
    pub fn new(TaskSettings { store, timeout, retention, concurrency }: TaskSettings) -> Self {
        let store = store.unwrap_or_else(|| Arc::new(MemoryTaskStore::new(DEFAULT_CAPACITY)));
        let records = TaskRecords { store, ttl: timeout.saturating_add(retention) };
        Self { records, running: FairSemaphore::new(concurrency), timeout }
    }

    pub fn take_permit(&self, caller: &Identity) -> Result<FairPermit, Stop> {
        self.running.try_acquire(caller).ok_or(Stop::Busy(messages::TOO_MANY_TASKS))
    }

    /// Runs `work` on a copy of `call` in the background, unless this call has started the task `id` before.
    pub async fn start(
        &self,
        id: &str,
        call: &Call,
        access: Access,
        work: impl FnOnce(Call) -> BoxFuture<'static, CallOutcome>,
    ) -> Result<CreateTaskResult, Stop> {
        let caller = &call.request.caller;
        let key = Key::new(id, caller);
        let record = Record::new(call.binding(), access);
        let permit = self.take_permit(caller);
        if permit.is_err() || !self.records.insert(caller, &key, &record).await? {
            return match self.records.get(&key).await? {
                Some(earlier) if earlier.binding == record.binding => Ok(self.created(id, earlier)),
                Some(_) => Err(Stop::Failure("Another call has started a task of this name. Choose a new one.".into())),
                None => Err(Stop::Busy(messages::TOO_MANY_TASKS)),
            };
        }
        let worker = Worker::new(self.records.clone(), key);
        let target = call.target.clone();
        let request = worker.detach(&call.request);
        let work = work(Call {
            target: target.clone(),
            arguments: call.arguments.clone(),
            answers: Answers::default(),
            request,
        });
        let work = async move {
            let _permit = permit;
            state_after(work.await, &target)
        };
        tokio::spawn(worker.run(work, call.request.shutdown.clone()));
        Ok(self.created(id, record))
    }

    pub async fn get(&self, id: &str, caller: &Identity) -> Result<DetailedTask, Stop> {
        Ok(self.find(id, caller).await?.1.describe(id, self.ttl_ms()))
    }

    /// Responses to questions that are not open are ignored, as the extension says.
    pub async fn answer(&self, id: &str, caller: &Identity, responses: &InputResponses) -> Result<(), Stop> {
        let (key, _) = self.find(id, caller).await?;
        let answer = |record: &mut Record| {
            for (question, response) in responses {
                record.answer(question, response);
            }
        };
        self.records.update(&key, answer).await?;
        Ok(())
    }

    pub async fn cancel(&self, id: &str, caller: &Identity) -> Result<(), Stop> {
        let (key, _) = self.find(id, caller).await?;
        self.records.update(&key, |record| record.is_cancelled = true).await?;
        Ok(())
    }

    /// The handler of a widget's call that has started the task `id`.
    pub fn wait(&self, id: &str, context: Context) -> BoxFuture<'static, Result<CallToolResult, ToolError>> {
        Box::pin(following::wait(self.records.clone(), Key::new(id, context.caller()), context))
    }

    /// The handler of the tools with which a widget gets and cancels a task.
    pub fn report(
        &self,
        query: &Value,
        cancels: bool,
        context: Context,
    ) -> BoxFuture<'static, Result<CallToolResult, ToolError>> {
        let key = Key::new(query["id"].as_str().unwrap_or_default(), context.caller());
        let records = self.records.clone();
        let asks = query["ask"] == true;
        Box::pin(async move {
            let Some(record) = records.get(&key).await? else { return following::report(None) };
            if let Err(denial) = record.check_access(context.caller()) {
                return Err(ToolError::new(Stop::from(denial).message(&Method::GetTask.of(""))));
            }
            if cancels {
                records.update(&key, |record| record.is_cancelled = true).await?;
            } else if asks && !record.is_cancelled {
                following::pass_on_question(&records, &key, &record, &context).await?;
            }
            following::report(Some(record))
        })
    }

    async fn find(&self, id: &str, caller: &Identity) -> Result<(Key, Record), Stop> {
        let key = Key::new(id, caller);
        let record = self.records.get(&key).await?.ok_or(Stop::Unknown)?;
        record.check_access(caller)?;
        Ok((key, record))
    }

    fn created(&self, id: &str, record: Record) -> CreateTaskResult {
        CreateTaskResult::new(record.describe(id, self.ttl_ms()).task)
    }

    fn ttl_ms(&self) -> u64 {
        const MAX_SAFE_INTEGER: u128 = (1 << 53) - 1;
        self.records.ttl.as_millis().min(MAX_SAFE_INTEGER) as u64
    }
}

/// A tool error completes a task. It fails only if the server could not see the call through.
fn state_after((ending, is_cancelled): CallOutcome, target: &Target) -> State {
    let result = match ending {
        Ok(result) => result,
        Err(_) if is_cancelled => return State::Cancelled,
        Err(stop @ (Stop::Panic | Stop::Shutdown)) => return State::Failed(stop.message(target)),
        Err(stop) => stop.to_tool_error(target),
    };
    convert(result).map_or_else(|error| State::Failed(error.to_string()), State::Completed)
}
