//! The file that the user has opened the widget with, through a file entrypoint.

mod draft_store;
mod link;
mod state;
mod text;

use std::fmt;
use std::rc::Rc;

use link::Link;
pub use state::{FileState, FileStatus};

use crate::{App, Watch};

/// The file that the user has opened the widget with. Get it from [`App::opened_file`].
///
/// The handle holds the user's unsaved edits. Without edits, it follows each change of the file. With edits, a change
/// by anyone else is a [conflict](FileStatus::Conflict), and nothing is overwritten until the user has chosen.
///
/// ```no_run
/// # fn show(_: &str) {}
/// let file = mcp_widget::App::connect().opened_file();
/// file.state().subscribe(|state| show(&state.text().unwrap_or_default())).forget();
/// // When the user types, and then presses Save:
/// file.edit_text("New contents");
/// file.save();
/// ```
#[derive(Clone)]
pub struct OpenedFile(Rc<Link>);

impl App {
    /// Returns the file that the host has opened this widget with, and starts to read and watch it.
    ///
    /// The tool needs a [file entrypoint](crate::protocol::EntrypointKind::File).
    #[doc(alias = "openai/resources/write", alias = "file entrypoint")]
    pub fn opened_file(&self) -> OpenedFile {
        OpenedFile(self.0.extension(|| Link::start(self)))
    }
}

impl OpenedFile {
    /// Returns a watch of the file's name, contents and status.
    pub fn state(&self) -> Watch<FileState> {
        self.0.state.clone()
    }

    /// Replaces the contents that the widget shows, without saving them. Does nothing until the file has loaded.
    ///
    /// Unsaved edits survive a remount wherever [view state](App::view_state) does.
    pub fn edit(&self, bytes: &[u8]) {
        self.0.change(|copy| copy.edit(bytes.into()));
    }

    /// Edits the file as text. If the file has a byte order mark or CRLF line endings, it keeps them.
    ///
    /// Does nothing to a file that is not UTF-8, whose text the user cannot have seen.
    pub fn edit_text(&self, text: &str) {
        self.0.change(|copy| {
            if let Some(stored) = copy.stored().filter(|_| copy.contents().is_some_and(|it| str::from_utf8(it).is_ok()))
            {
                copy.edit(text::encode_like(stored, text).into());
            }
        });
    }

    /// Saves the edits, unless someone else has changed the file. The [state](Self::state) shows the outcome.
    pub fn save(&self) {
        self.0.save();
    }

    /// Resolves a conflict by saving the edits over [`FileState::theirs`]. A still newer change is a new conflict.
    pub fn overwrite(&self) {
        self.0.change(mcp_widget_data::WorkingCopy::keep_edits);
        self.0.save();
    }

    /// Drops the edits, so that the file shows as the host has it.
    pub fn discard_edits(&self) {
        self.0.change(mcp_widget_data::WorkingCopy::discard_edits);
    }

    /// Repeats the read or the save that has [failed](FileStatus::Failed).
    pub fn retry(&self) {
        self.0.retry();
    }
}

impl fmt::Debug for OpenedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenedFile").field("status", &self.0.state.get().status).finish_non_exhaustive()
    }
}
