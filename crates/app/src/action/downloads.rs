//! Actions that download files from a tool in parts.

use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::time::Duration;

use mcp_widget_data::{Failure, Operation, backoff};
use mcp_widget_protocol::{DOWNLOAD_PART_BYTES, DownloadPart, DownloadStep, ResourceContents, Tool};
use sha2::{Digest, Sha256};

use super::handle::{Action, Kind};
use super::run::{Attempt, Run, Work, erase};
use crate::app::App;
use crate::call::CalledTool;
use crate::error::Error;
use crate::local_file::{LocalFile, file_uri};
use crate::random::random_id;
use crate::time::sleep;

/// The timeout for saving. A host may answer only after the user has chosen where the file goes.
const TIME_TO_SAVE: Duration = Duration::from_secs(10 * 60);
/// The fallback part size. Some hosts pass on only a result's text, and a part of this size fits there too.
const SMALL_PART_BYTES: u64 = DOWNLOAD_PART_BYTES / 2;

/// The [`Kind`] of an action that downloads files from a tool. Several downloads can run concurrently.
pub struct Downloads<T>(PhantomData<fn() -> T>);

impl<T, M: 'static> Kind for Downloads<T>
where
    T: Tool<Input = DownloadStep<M>, Output = DownloadPart>,
{
    type Input = M;
    type Output = LocalFile;
    type Error = Error;
}

impl App {
    /// Creates an action that downloads files from a tool, in parts and with a checksum.
    ///
    /// The tool's handler on the server must call `Downloads::send`.
    pub fn download<T, M: 'static>(&self, _tool: T) -> Action<Downloads<T>>
    where
        T: Tool<Input = DownloadStep<M>, Output = DownloadPart>,
    {
        let action = Action::new(self, Downloads(PhantomData));
        action.use_queue();
        action.refreshes_nothing();
        action.engine.settings.borrow_mut().name = CalledTool::of::<T>().title;
        action
    }
}

impl<T, M: Clone + 'static> Action<Downloads<T>>
where
    T: Tool<Input = DownloadStep<M>, Output = DownloadPart>,
{
    /// Downloads the file that `target` names, and asks the host to save it.
    ///
    /// The download continues if the action is dropped.
    pub fn save(&self, target: M) {
        let plan = self.engine.plan(&target);
        self.engine.start(self.work(target, true), plan);
    }

    /// Downloads the file that `target` names, and returns it to the widget without saving it.
    pub fn fetch(&self, target: M) -> impl Future<Output = Result<LocalFile, Error>> + use<T, M> {
        let mut plan = self.engine.plan(&target);
        let outcome = Self::outcome_of(&mut plan, Error::Cancelled);
        self.engine.start(self.work(target, false), plan);
        outcome
    }

    fn work(&self, target: M, saves: bool) -> Work<Error> {
        let app = self.engine.app.clone();
        let retries = self.engine.settings.borrow().retries;
        let attempt: Attempt<Error> = Box::new(move |run| {
            let step = DownloadStep::new(random_id(), target.clone());
            let transfer = Transfer::<T> { app: app.clone(), run, step, retries };
            Box::pin(async move { erase(transfer.finish(saves).await) })
        });
        Work {
            name: CalledTool::of::<T>().title.into(),
            // A download waits for earlier writes, so that the file includes their changes.
            operation: Operation::Download,
            // A download counts as a write, so that a failure is reported even if the widget does not show it.
            is_write: true,
            can_interrupt: true,
            is_replaceable: false,
            attempt,
        }
    }
}

/// One download in progress.
struct Transfer<T: Tool> {
    app: App,
    run: Rc<Run>,
    step: T::Input,
    retries: u32,
}

impl<T, M> Transfer<T>
where
    T: Tool<Input = DownloadStep<M>, Output = DownloadPart>,
{
    async fn finish(mut self, saves: bool) -> Result<LocalFile, Error> {
        let (DownloadPart { name, mime_type, .. }, bytes) = self.receive().await?;
        if saves {
            let contents = ResourceContents::bytes(file_uri(&name), &mime_type, &bytes);
            self.app.download_file(contents).timeout(TIME_TO_SAVE).await?;
        }
        Ok(LocalFile::new(&name, &mime_type, &bytes))
    }

    /// Returns the last part, which describes the file, and all of the bytes.
    async fn receive(&mut self) -> Result<(DownloadPart, Vec<u8>), Error> {
        let mut bytes = Vec::new();
        let mut hasher = Sha256::new();
        loop {
            let part = self.next_part().await?;
            let received = part.bytes().unwrap_or_default();
            hasher.update(&received);
            bytes.extend_from_slice(&received);
            self.step.offset = bytes.len() as u64;
            self.step.sha256.clone_from(&part.sha256);
            self.run.report_share(bytes.len() as f64, part.size as f64);
            if received.is_empty() || self.step.offset >= part.size {
                let is_whole = part.has_digest(&hasher.finalize());
                return if is_whole { Ok((part, bytes)) } else { Err(Error::Damaged { name: part.name }) };
            }
        }
    }

    async fn next_part(&mut self) -> Result<DownloadPart, Error> {
        let mut failures = 0;
        loop {
            match crate::Call::typed::<T>(&self.app.0, &self.step).await {
                Err(Error::Decode { .. }) if self.step.part_bytes > SMALL_PART_BYTES => {
                    self.step.part_bytes = SMALL_PART_BYTES;
                }
                Err(error) if error.failure() != Failure::Refused && failures < self.retries => {
                    failures += 1;
                    sleep(Duration::from_millis(backoff(failures))).await;
                }
                outcome => return outcome,
            }
        }
    }
}

impl<T: Tool> fmt::Debug for Downloads<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Downloads").field(&T::NAME).finish()
    }
}
