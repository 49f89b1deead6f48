use mcp_widget::action::Downloads;
use mcp_widget::protocol::{DownloadPart, DownloadStep};
use mcp_widget::{Error, LocalFile, Tool};

use super::failure_notice::use_failure_notice;
use crate::actions::WidgetAction;
use crate::host::use_app;

/// The action that [`use_download`] returns. Several downloads can run concurrently.
pub type DownloadAction<T> = WidgetAction<Downloads<T>>;

/// Returns an action that downloads files from a tool, in parts and with a checksum.
///
/// The tool's handler on the server must call `Downloads::send`. For a file that the widget generates itself, use
/// [`Download`](crate::Download).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view(id: FileId) -> impl IntoView {
/// let download = use_download(ReadAttachment);
/// view! {
///     <Button busy=download.pending() on_press=move || download.save(id.clone())>"Save"</Button>
///     <Progress label="Downloading" value=download.fraction() />
///     <Button on_press=move || download.cancel()>"Stop"</Button>
///     <ErrorAlert error=download.error() />
/// }
/// # }
/// ```
pub fn use_download<T, M: 'static>(tool: T) -> DownloadAction<T>
where
    T: Tool<Input = DownloadStep<M>, Output = DownloadPart>,
{
    use_failure_notice();
    WidgetAction::new(use_app().download(tool))
}

impl<T, M: Clone + 'static> DownloadAction<T>
where
    T: Tool<Input = DownloadStep<M>, Output = DownloadPart>,
{
    /// Downloads the file that `target` names, and asks the host to save it.
    ///
    /// The download continues if the component is removed.
    pub fn save(&self, target: M) {
        self.with(|action| action.save(target));
    }

    /// Downloads the file that `target` names, and returns it to the widget without saving it.
    pub fn fetch(&self, target: M) -> impl Future<Output = Result<LocalFile, Error>> + use<T, M> {
        let outcome = self.with(|action| action.fetch(target));
        async { outcome.ok_or(Error::Closed)?.await }
    }
}
