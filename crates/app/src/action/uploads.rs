//! Actions that upload files to a tool in parts.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use futures_channel::oneshot;
use mcp_widget_data::{Failure, Operation, backoff};
use mcp_widget_protocol::{LARGE_UPLOAD_PART_BYTES, Tool, UPLOAD_PART_BYTES, UploadAction, UploadReceipt, UploadStep};
use sha2::{Digest, Sha256};
use wasm_bindgen_futures::spawn_local;

use super::handle::{Action, Kind};
use super::run::{ActionError, Attempt, Run, Work, erase};
use crate::app::App;
use crate::call::{Call, tool_call_params};
use crate::error::Error;
use crate::failure::{TOO_LARGE, says};
use crate::local_file::{LocalFile, UnreadableFile};
use crate::random::random_id;
use crate::time::sleep;
use crate::tool::output::output;

/// The [`Kind`] of an action that uploads files to a tool. Several uploads can run concurrently.
pub struct Uploads<T> {
    part_bytes: Cell<u64>,
    tool: PhantomData<fn() -> T>,
}

impl<T, M: 'static, O: 'static> Kind for Uploads<T>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
{
    type Input = (LocalFile, M);
    type Output = O;
    type Error = UploadError;
}

/// The error of a failed upload. Its `Display` text is suitable for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum UploadError {
    /// The upload was cancelled, and the server has not kept the file.
    #[error("{}", crate::words::UPLOAD_CANCELLED.get())]
    Cancelled,
    /// The file could not be read.
    #[error(transparent)]
    Unreadable(#[from] UnreadableFile),
    /// A call failed, or the server refused the file.
    #[error(transparent)]
    Call(#[from] Error),
    /// The name and error of each file that failed, as the action's status reports them. Displays one line per file.
    #[error("{}", describe_files(.0))]
    Files(Vec<(String, UploadError)>),
}

fn describe_files(files: &[(String, UploadError)]) -> String {
    let line = |(name, error): &(String, UploadError)| match error.to_string() {
        text if text.starts_with(name) => text,
        text => format!("{name}: {text}"),
    };
    files.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl ActionError for UploadError {
    fn failure(&self) -> Failure {
        match self {
            Self::Call(Error::Unknown { .. }) => Failure::Unanswered,
            _ => Failure::Refused,
        }
    }

    fn after(self, earlier: Option<Self>, name: &str) -> Self {
        let mut files = if let Some(Self::Files(files)) = earlier { files } else { Vec::new() };
        files.push((name.into(), self));
        Self::Files(files)
    }
}

impl App {
    /// Creates an action that uploads files to a tool, in parts and with a checksum.
    ///
    /// The tool's handler on the server must call `Uploads::receive`.
    pub fn upload<T, M: 'static, O: 'static>(&self, _tool: T) -> Action<Uploads<T>>
    where
        T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
    {
        let action = Action::new(self, Uploads { part_bytes: Cell::new(LARGE_UPLOAD_PART_BYTES), tool: PhantomData });
        action.use_queue();
        action
    }
}

impl<T, M: Clone + 'static, O: 'static> Action<Uploads<T>>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
{
    /// Uploads a file, with a `target` that tells the server what the file is for.
    ///
    /// The upload continues if the action is dropped.
    pub fn send(&self, file: LocalFile, target: M) {
        let input = (file, target);
        let plan = self.engine.plan(&input);
        self.engine.start(self.work(input), plan);
    }

    /// Uploads a file as [`send`](Self::send) does, and returns a future of the server's output for it.
    pub fn send_async(&self, file: LocalFile, target: M) -> impl Future<Output = Result<O, UploadError>> + use<T, M, O>
    where
        O: Clone,
    {
        let input = (file, target);
        let mut plan = self.engine.plan(&input);
        let outcome = Self::outcome_of(&mut plan, UploadError::Cancelled);
        self.engine.start(self.work(input), plan);
        outcome
    }

    /// Sets how many bytes of a file each call carries. The minimum is 262,144.
    ///
    /// The default of 750,000 fits in a request of 1 MiB. Larger parts mean fewer prompts in a host that asks for
    /// approval before each call, but the server's body limit must allow them.
    #[doc(alias = "chunk_size")]
    pub fn part_bytes(&self, bytes: u64) {
        self.kind.part_bytes.set(bytes.max(UPLOAD_PART_BYTES));
    }

    fn work(&self, (file, target): (LocalFile, M)) -> Work<UploadError> {
        let name = file.name();
        let app = self.engine.app.clone();
        let retries = self.engine.settings.borrow().retries;
        let part_bytes = self.kind.part_bytes.get();
        let attempt: Attempt<UploadError> = Box::new(move |run| {
            let mut step = UploadStep::new(random_id(), UploadAction::Part, target.clone());
            step.name = file.name();
            step.mime_type = file.mime_type();
            step.size = file.size();
            step.part_bytes = part_bytes;
            let mut transfer = Transfer::<T> { app: app.clone(), run, file: file.clone(), step, retries };
            // A cancelled run is dropped immediately. The transfer is spawned separately, because the part in flight
            // must arrive before the server is told to discard the parts.
            let (sender, outcome) = oneshot::channel();
            spawn_local(async move {
                let outcome = transfer.send().await;
                let has_failed = outcome.is_err();
                let _ = sender.send(outcome);
                if has_failed {
                    transfer.drop_parts().await;
                }
            });
            Box::pin(async { erase(outcome.await.ok()?) })
        });
        Work { name, operation: Operation::Upload, is_write: true, can_interrupt: true, is_replaceable: false, attempt }
    }
}

/// One upload in progress.
struct Transfer<T: Tool> {
    app: App,
    run: Rc<Run>,
    file: LocalFile,
    /// The fields that all steps of the upload share.
    step: T::Input,
    retries: u32,
}

impl<T, M: Clone + 'static, O: 'static> Transfer<T>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
{
    async fn send(&mut self) -> Result<O, UploadError> {
        match self.send_parts().await {
            // No host says how much a call may carry, so its refusal is the only way to find out.
            Err(UploadError::Call(Error::Refused { message, .. }))
                if self.step.part_bytes > UPLOAD_PART_BYTES && says(&message, TOO_LARGE) =>
            {
                self.step.part_bytes = UPLOAD_PART_BYTES;
                self.send_parts().await
            }
            outcome => outcome,
        }
    }

    /// Sends the parts, and finishes the upload. The last part is sent with the finishing step, unless it is the only
    /// part. That leaves at least one call that can be cancelled.
    async fn send_parts(&self) -> Result<O, UploadError> {
        let UploadStep { size, part_bytes, .. } = self.step;
        let count = self.step.part_count();
        let mut hasher = Sha256::new();
        let mut finish = self.step.clone();
        for index in 0..count {
            let start = u64::from(index) * part_bytes;
            self.run.report_share(start as f64, size as f64);
            let bytes = self.file.read(start..size.min(start + part_bytes)).await?;
            hasher.update(&bytes);
            let step = self.step.clone().with_part(index, &bytes);
            if index > 0 && index + 1 == count {
                finish = step;
            } else {
                self.call(&step).await?;
            }
        }
        finish.action = UploadAction::Finish;
        let receipt = self.call(&finish.with_sha256(&hasher.finalize())).await?;
        Ok(receipt.into_output().map_err(Error::from)?)
    }

    /// Sends one step, with retries. Every step is idempotent on the server.
    async fn call(&self, step: &UploadStep<M>) -> Result<UploadReceipt<O>, UploadError> {
        let is_finish = step.action == UploadAction::Finish;
        let mut failures = 0;
        let mut may_have_run = false;
        loop {
            if self.run.is_cancelled.get() {
                return Err(UploadError::Cancelled);
            }
            self.run.can_cancel.set(!is_finish);
            let error = match step_call::<T>(&self.app, step).await {
                Ok(receipt) => return Ok(receipt),
                Err(error) => error,
            };
            let failure = error.failure();
            may_have_run |= failure.may_have_run();
            if failure == Failure::Refused || failures == self.retries {
                return Err(if is_finish && may_have_run { error.into_unknown() } else { error }.into());
            }
            failures += 1;
            sleep(std::time::Duration::from_millis(backoff(failures))).await;
        }
    }

    /// Tells the server to discard the parts. If this call fails too, the server discards them when they expire.
    async fn drop_parts(&self) {
        let mut step = self.step.clone();
        step.action = UploadAction::Cancel;
        let _ = step_call::<T>(&self.app, &step).await;
    }
}

/// Builds the call for one step. The call is not marked as a write, because the outcome is unknown only when the reply
/// to the finishing step is lost.
fn step_call<T: Tool>(app: &App, step: &T::Input) -> Call<T::Output> {
    Call::tool(&app.0, tool_call_params::<T>(step), |_, reply| output(&reply.into()))
}

impl<T: Tool> fmt::Debug for Uploads<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Uploads").field(&T::NAME).finish()
    }
}
