//! Runs a widget's job in a child process, so that its stack overflow or failed allocation cannot end the server.

mod child;
mod entry;
mod parent;
mod report;

use std::num::NonZero;
use std::sync::{LazyLock, Once};
use std::time::Duration;

use entry::Entry;
use mcp_widget_job::internal::{Packed, encode_outcome};
use mcp_widget_job::{Job, JobError, Place};
use report::JobExit;
use tokio::runtime::Handle;
use tokio::sync::watch;

use crate::{Context, FairSemaphore, Identity, Reply, ToolError};

const REPORT_EVERY: Duration = Duration::from_millis(100);
const MAX_WAITING: usize = 32;

/// The cores belong to the whole process, so all servers in it share these semaphores.
static RUNNING: LazyLock<FairSemaphore> = LazyLock::new(|| FairSemaphore::new(max_running()));
static RUNNING_OR_WAITING: LazyLock<FairSemaphore> = LazyLock::new(|| FairSemaphore::new(max_running() + MAX_WAITING));

/// There are more processes than cores, so that a caller's share is still a fair part of the machine.
fn max_running() -> usize {
    2 * std::thread::available_parallelism().map_or(1, NonZero::get).max(2)
}

pub(crate) const fn may_run_here(places: &[Place]) -> bool {
    match places {
        [] => false,
        [Place::Server, ..] => true,
        [_, others @ ..] => may_run_here(others),
    }
}

pub(crate) async fn handle<J: Job, S: Sync>(input: Packed, context: Context<S>) -> Result<Reply<Packed>, ToolError> {
    let input = input.bytes().map_err(invalid)?;
    if input.len() > J::SERVER_INPUT_LIMIT {
        return Err(invalid(format!("it has more than {} bytes. Send less at once", J::SERVER_INPUT_LIMIT)));
    }
    let (sender, progress) = watch::channel(0.0);
    tokio::select! {
        outcome = run(Entry::of::<J>(), input, context.caller(), sender) => {
            Ok(Reply::new(Packed::new(&outcome?)).text("The result is for the widget."))
        }
        () = forward_progress(progress, &context) => Err(ToolError::new("The job was cancelled.")),
    }
}

/// Runs a job and returns its encoded outcome. Dropping the future stops the job.
async fn run(
    entry: &'static Entry,
    input: Vec<u8>,
    caller: &Identity,
    progress: watch::Sender<f64>,
) -> Result<Vec<u8>, ToolError> {
    let too_many = || ToolError::new("You have too many jobs under way. Try again when one has ended.");
    let _admission = RUNNING_OR_WAITING.try_acquire(caller).ok_or_else(too_many)?;
    let permit = RUNNING.acquire(caller).await;
    let ending = match entry.offset().filter(|_| child::is_hook_in_executable()) {
        Some(offset) => parent::run(entry.name, offset, &input, &progress).await?,
        // The server is a library in another program, such as Python, which cannot be started to run a job.
        None => {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| tracing::warn!("this server is not part of the executable, so jobs run on threads"));
            let thread = tokio::task::spawn_blocking(move || {
                let _permit = permit;
                (entry.run)(&input, &Handle::current(), &mut |done| progress.send(done).is_ok())
            });
            thread.await.ok().flatten()
        }
    };
    match ending {
        Some(JobExit::Outcome(outcome)) => Ok(outcome),
        Some(JobExit::InvalidInput(problem)) => Err(invalid(problem)),
        None => Ok(encode_outcome::<()>(&Err(JobError::Panicked("the server's log has the cause.".into())))),
    }
}

/// Reports the job's progress to the client until the call is cancelled.
async fn forward_progress<S>(progress: watch::Receiver<f64>, context: &Context<S>) {
    let mut reported = 0.0;
    while tokio::time::timeout(REPORT_EVERY, context.cancelled()).await.is_err() {
        let done = *progress.borrow();
        if done > reported {
            context.progress(done, Some(1.0)).await;
            reported = done;
        }
    }
}

fn invalid(problem: String) -> ToolError {
    ToolError::fields([("data", format!("{problem:.400}"))])
}
