use mcp_widget::action::Uploads;
use mcp_widget::protocol::{UploadReceipt, UploadStep};
use mcp_widget::{Error, LocalFile, Tool, UploadError};

use super::failure_notice::use_failure_notice;
use crate::actions::WidgetAction;
use crate::host::use_app;

/// The action that [`use_upload`] returns. Several uploads can run concurrently.
pub type Upload<T> = WidgetAction<Uploads<T>>;

/// Returns an action that uploads files to a tool, in parts and with a checksum.
///
/// The tool's handler on the server must call `Uploads::receive`, and sees a file only once it is complete. The
/// action's error names each file that failed.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view(file: LocalFile) -> impl IntoView {
/// let upload = use_upload(AttachFile);
/// upload.send(file, TicketId { id: 7 });
/// view! {
///     <Progress label="Sending" value=upload.fraction() />
///     <Button on_press=move || upload.cancel()>"Stop"</Button>
///     <ErrorAlert error=upload.error() />
/// }
/// # }
/// ```
pub fn use_upload<T, M: 'static, O: Send + Sync + 'static>(tool: T) -> Upload<T>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
{
    use_failure_notice();
    WidgetAction::new(use_app().upload(tool))
}

impl<T, M: Clone + 'static, O: Send + Sync + 'static> Upload<T>
where
    T: Tool<Input = UploadStep<M>, Output = UploadReceipt<O>>,
{
    /// Uploads a file, with a `target` that tells the server what the file is for.
    ///
    /// The upload continues if the component is removed.
    pub fn send(&self, file: LocalFile, target: M) {
        self.with(|action| action.send(file, target));
    }

    /// Uploads a file as [`send`](Self::send) does, and returns a future of the server's output for it.
    pub fn send_async(&self, file: LocalFile, target: M) -> impl Future<Output = Result<O, UploadError>> + use<T, M, O>
    where
        O: Clone,
    {
        let outcome = self.with(|action| action.send_async(file, target));
        async { outcome.ok_or(Error::Closed)?.await }
    }

    /// Sets how many bytes of a file each call carries. The minimum is 262,144.
    ///
    /// The default of 750,000 fits in a request of 1 MiB. Larger parts mean fewer prompts in a host that asks for
    /// approval before each call, but the server's body limit must allow them.
    #[must_use]
    pub fn part_bytes(self, bytes: u64) -> Self {
        self.configure(|action| action.part_bytes(bytes))
    }
}
