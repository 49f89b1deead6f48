use std::fmt;
use std::sync::Arc;

use leptos::prelude::*;
use mcp_widget::{FileState, FileStatus, OpenedFile};

use super::notice::show_status;
use crate::components::Bind;
use crate::host::{use_app, use_watch};
use crate::reactive::{Cached, effect};

/// Reads, watches and saves the file that the user has opened the widget with.
///
/// The tool needs a [file entrypoint](crate::protocol::EntrypointKind::File). If someone else changes the file while
/// the user has unsaved edits, nothing is overwritten, and a notice at the end of the widget lets the user choose.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let file = use_opened_file();
/// view! {
///     <TextField label="Contents" rows=12 value=file.bind_text() />
///     <Button busy=file.saving() on_press=move || file.save()>"Save"</Button>
/// }
/// # }
/// ```
#[doc(alias = "file entrypoint")]
pub fn use_opened_file() -> OpenedFileHandle {
    let app = use_app();
    let file = app.opened_file();
    let state = use_watch(file.state());
    let handle =
        OpenedFileHandle { file: StoredValue::new_local(file.clone()), state, has_notice: RwSignal::new(true) };
    let status = Cached::new(move || state.read().status.clone());
    effect(move || {
        let Some(status) = handle.has_notice.get().then(|| status.get()) else { return };
        untrack(|| show_status(app, &file, status));
    });
    handle
}

/// The handle that [`use_opened_file`] returns. It is `Copy`.
#[derive(Clone, Copy)]
pub struct OpenedFileHandle {
    file: StoredValue<OpenedFile, LocalStorage>,
    state: Signal<FileState>,
    has_notice: RwSignal<bool>,
}

impl OpenedFileHandle {
    /// Turns off the notice, for a widget that shows the [status](Self::status) itself.
    #[must_use]
    pub fn without_notice(self) -> Self {
        self.has_notice.set(false);
        self
    }

    /// Returns a signal of the file's name.
    pub fn name(self) -> Signal<String> {
        self.part(|state| state.name.clone())
    }

    /// Returns a signal of the contents with the user's edits. It is `None` until the file has loaded.
    pub fn bytes(self) -> Signal<Option<Arc<[u8]>>> {
        self.part(|state| state.bytes.clone())
    }

    /// Returns a signal of the contents as text. It is `None` until the file has loaded, or if it is not UTF-8.
    pub fn text(self) -> Signal<Option<String>> {
        self.part(FileState::text)
    }

    /// Returns a signal of the contents that someone else has saved, during a conflict.
    pub fn theirs(self) -> Signal<Option<Arc<[u8]>>> {
        self.part(|state| state.theirs.clone())
    }

    /// Returns a signal of what is happening to the file.
    pub fn status(self) -> Signal<FileStatus> {
        self.part(|state| state.status.clone())
    }

    /// Returns a signal of whether a save is under way.
    pub fn saving(self) -> Signal<bool> {
        self.part(|state| state.status == FileStatus::Saving)
    }

    /// Returns a signal of whether the user has edits that are not saved.
    pub fn is_edited(self) -> Signal<bool> {
        self.part(|state| state.is_edited)
    }

    /// Returns a signal of whether the host lets the widget save the file.
    pub fn is_writable(self) -> Signal<bool> {
        self.part(|state| state.is_writable)
    }

    /// Returns a binding of the file's text, for a field. It takes no edits to a file that is not UTF-8.
    pub fn bind_text(self) -> Bind<String> {
        let text = self.text();
        Bind::saved(move || text.get().unwrap_or_default(), move |edited: String| self.edit_text(&edited))
    }

    /// Replaces the contents that the widget shows, without saving them.
    pub fn edit(self, bytes: &[u8]) {
        self.act(|file| file.edit(bytes));
    }

    /// Edits the file as text. See [`OpenedFile::edit_text`].
    pub fn edit_text(self, text: &str) {
        self.act(|file| file.edit_text(text));
    }

    /// Saves the edits, unless someone else has changed the file.
    pub fn save(self) {
        self.act(OpenedFile::save);
    }

    /// Resolves a conflict by saving the edits over [theirs](Self::theirs).
    pub fn overwrite(self) {
        self.act(OpenedFile::overwrite);
    }

    /// Drops the edits, so that the file shows as the host has it.
    pub fn discard_edits(self) {
        self.act(OpenedFile::discard_edits);
    }

    /// Repeats the read or the save that has failed.
    pub fn retry(self) {
        self.act(OpenedFile::retry);
    }

    fn part<T: PartialEq + Send + Sync + 'static>(self, read: fn(&FileState) -> T) -> Signal<T> {
        Memo::new(move |_| self.state.with(read)).into()
    }

    fn act(self, action: impl FnOnce(&OpenedFile)) {
        self.file.try_get_value().inspect(action);
    }
}

impl fmt::Debug for OpenedFileHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenedFileHandle").finish_non_exhaustive()
    }
}
