use mcp_widget::action::Uploads;
use mcp_widget::protocol::{UploadReceipt, UploadStep};
use mcp_widget::{Error, LocalFile, Tool, UploadError};

use super::failure_notice::use_failure_notice;
use crate::actions::WidgetAction;
use crate::host::use_app;

/// An action that sends files to a tool, side by side.
pub type Upload<T> = WidgetAction<Uploads<T>>;

/// Sends files through a tool whose server calls `Uploads::receive`, in parts and with a checksum. The server's own code
/// sees a file only once it is whole. The action's error names each file that has failed.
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
    /// Sends a file, with a `target` that tells the server what it is for. It goes on if the component is removed.
    pub fn send(&self, file: LocalFile, target: M) {
        self.with(|action| action.send(file, target));
    }

    /// As [`send`](Self::send), and gives what the server has made of the file.
    pub fn send_async(&self, file: LocalFile, target: M) -> impl Future<Output = Result<O, UploadError>> + use<T, M, O>
    where
        O: Clone,
    {
        let outcome = self.with(|action| action.send_async(file, target));
        async { outcome.ok_or(Error::Closed)?.await }
    }

    /// The bytes that one call carries, at least 262,144. The default of 750,000 fits a request of 1 MiB. Larger parts
    /// mean fewer questions in a host that asks before each call, if the server's body limit allows them.
    #[must_use]
    pub fn part_bytes(self, bytes: u64) -> Self {
        self.configure(|action| action.part_bytes(bytes))
    }
}
