use std::fmt;
use std::marker::PhantomData;

use futures_channel::oneshot;
use futures_util::future::{Either, select};
use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget::protocol::{UPLOAD_PART_BYTES, UploadAction, UploadReceipt, UploadStep};
use mcp_widget::{Error, Tool};
use sha2::{Digest, Sha256};

use super::query_cache::QueryCache;
use crate::erased::Stored;
use crate::local_file::random_id;
use crate::{AppRef, LocalFile, UnreadableFile, use_app};

/// Sends files to a tool, with the state of those under way as signals. It is `Copy`.
pub struct Upload<T> {
    app: AppRef,
    transfers: RwSignal<Vec<Transfer>>,
    error: RwSignal<Option<UploadError>>,
    /// Each marks the outputs of one tool as outdated.
    refreshers: Stored<Vec<fn(AppRef)>>,
    tool: PhantomData<fn() -> T>,
}

struct Transfer {
    id: String,
    sent: u64,
    size: u64,
    /// `None` once the server has been asked to keep the file, which cannot be taken back.
    cancel: Option<oneshot::Sender<()>>,
}

/// Why a file was not sent. The text of each is fit to show to the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum UploadError {
    /// It was cancelled, and the server has not kept it.
    #[error("The upload was cancelled.")]
    Cancelled,
    /// It could not be read.
    #[error(transparent)]
    Unreadable(#[from] UnreadableFile),
    /// A call failed, or the server refused the file.
    #[error(transparent)]
    Call(#[from] Error),
}

/// Sends files through a tool whose server calls `Uploads::receive`, in parts of 256 KiB and with a checksum. The
/// server's own code sees a file only once it is whole.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view(file: LocalFile) -> impl IntoView {
/// let upload = use_upload(AttachFile);
/// upload.send(file, TicketId { id: 7 });
/// view! {
///     <Progress label="Sending" value=Signal::derive(move || upload.progress()) />
///     <Button on_press=move || upload.cancel()>"Stop"</Button>
/// }
/// # }
/// ```
pub fn use_upload<T, M, O>(_tool: T) -> Upload<T>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
{
    Upload {
        app: use_app(),
        transfers: RwSignal::default(),
        error: RwSignal::new(None),
        refreshers: Stored::new(Vec::new()),
        tool: PhantomData,
    }
}

impl<T, M, O> Upload<T>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
    M: Clone + 'static,
    O: 'static,
{
    /// Sends a file, with a `target` that tells the server what it is for. It goes on if the component is removed.
    pub fn send(&self, file: LocalFile, target: M) {
        drop(self.send_async(file, target));
    }

    /// As [`send`](Self::send), and gives what the server has made of the file.
    pub fn send_async(
        &self,
        file: LocalFile,
        target: M,
    ) -> impl Future<Output = Result<O, UploadError>> + use<T, M, O> {
        let (this, id) = (*self, random_id());
        let ((finish, outcome), (cancel, cancelled)) = (oneshot::channel(), oneshot::channel());
        self.error.try_set(None);
        // The transfer outlasts the component's signals.
        let transfers =
            if self.transfers.is_disposed() { ArcRwSignal::default() } else { ArcRwSignal::from(self.transfers) };
        transfers.write().push(Transfer { id: id.clone(), sent: 0, size: file.size(), cancel: Some(cancel) });
        let refreshers = if self.transfers.is_disposed() { Vec::new() } else { self.refreshers.get() };
        let sender = Sender { app: self.app, id, file, target, transfers };
        spawn_local(async move {
            let outcome = sender.send::<T, O>().await;
            sender.transfers.write().retain(|transfer| transfer.id != sender.id);
            let has_failed = outcome.is_err();
            if let Err(error) = &outcome
                && *error != UploadError::Cancelled
            {
                this.error.try_set(Some(error.clone()));
            }
            for refresh in refreshers {
                refresh(this.app);
            }
            let _ = finish.send(outcome);
            if has_failed {
                // If this fails too, the server drops the parts when they have expired.
                let _ = sender.app.call_tool::<T>(&sender.step(UploadAction::Cancel)).await;
            }
        });
        async {
            match select(cancelled, outcome).await {
                // The part that is on its way need not be waited for.
                Either::Left((Ok(()), _)) => Err(UploadError::Cancelled),
                Either::Left((Err(_), outcome)) => outcome.await.unwrap_or(Err(Error::Closed.into())),
                Either::Right((outcome, _)) => outcome.unwrap_or(Err(Error::Closed.into())),
            }
        }
    }
}

impl<T> Upload<T> {
    /// After each file, what [`use_query`](crate::use_query) holds for `query` is fetched again.
    #[must_use]
    pub fn refreshes<Q: Tool>(self, _query: Q) -> Self {
        let mut refreshers = self.refreshers.get();
        refreshers.push(|app| QueryCache::<Q>::of(app).refresh());
        Self { refreshers: Stored::new(refreshers), ..self }
    }

    /// Stops the files that are under way. One whose last step has been sent is past that, and stays pending.
    pub fn cancel(&self) {
        self.transfers.try_update(|transfers| {
            transfers.retain_mut(|transfer| match transfer.cancel.take() {
                Some(cancel) => {
                    let _ = cancel.send(());
                    false
                }
                None => true,
            });
        });
    }

    /// True while a file is under way. Reading it is tracked.
    pub fn is_pending(&self) -> bool {
        !self.transfers.read().is_empty()
    }

    /// The part of the bytes under way that has been sent, from 0 to 1. Reading it is tracked.
    pub fn progress(&self) -> f64 {
        let transfers = self.transfers.read();
        let sent: u64 = transfers.iter().map(|transfer| transfer.sent).sum();
        let size: u64 = transfers.iter().map(|transfer| transfer.size).sum();
        sent as f64 / size.max(1) as f64
    }

    /// Why a file has failed, other than by being cancelled, since the last one was started. Reading it is tracked.
    pub fn error(&self) -> Option<UploadError> {
        self.error.get()
    }
}

struct Sender<M> {
    app: AppRef,
    id: String,
    file: LocalFile,
    target: M,
    transfers: ArcRwSignal<Vec<Transfer>>,
}

impl<M: Clone> Sender<M> {
    async fn send<T, O>(&self) -> Result<O, UploadError>
    where
        T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
        O: 'static,
    {
        let (mut hasher, size) = (Sha256::new(), self.file.size());
        for index in 0..self.step(UploadAction::Part).part_count() {
            let start = u64::from(index) * UPLOAD_PART_BYTES;
            let end = size.min(start + UPLOAD_PART_BYTES);
            let bytes = self.file.read(start..end).await?;
            hasher.update(&bytes);
            self.unless_cancelled(|_| ())?;
            self.app.call_tool::<T>(&self.step(UploadAction::Part).with_part(index, &bytes)).await?;
            self.unless_cancelled(|transfer| transfer.sent = end)?;
        }
        self.unless_cancelled(|transfer| transfer.cancel = None)?;
        let receipt = self.app.call_tool::<T>(&self.step(UploadAction::Finish).with_sha256(&hasher.finalize())).await?;
        Ok(receipt.into_output().map_err(Error::from)?)
    }

    fn step(&self, action: UploadAction) -> UploadStep<M> {
        let mut step = UploadStep::new(self.id.clone(), action, self.target.clone());
        (step.name, step.mime_type, step.size) = (self.file.name(), self.file.mime_type(), self.file.size());
        step
    }

    fn unless_cancelled(&self, change: impl FnOnce(&mut Transfer)) -> Result<(), UploadError> {
        let mut transfers = self.transfers.write();
        let transfer = transfers.iter_mut().find(|transfer| transfer.id == self.id).ok_or(UploadError::Cancelled)?;
        change(transfer);
        Ok(())
    }
}

impl<T> Clone for Upload<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Upload<T> {}

impl<T> fmt::Debug for Upload<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Upload").finish_non_exhaustive()
    }
}
