use std::sync::Arc;

/// A snapshot of the [opened file](crate::OpenedFile), for rendering.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileState {
    /// The file's name. It is empty until the host has sent the tool's input.
    pub name: String,
    /// The contents with the user's edits, or `None` until the file has loaded.
    pub bytes: Option<Arc<[u8]>>,
    /// During a conflict, the contents that someone else has saved.
    pub theirs: Option<Arc<[u8]>>,
    /// Whether the host lets the widget save the file.
    pub is_writable: bool,
    /// Whether the user has edits that are not saved.
    pub is_edited: bool,
    /// What is happening to the file.
    pub status: FileStatus,
}

/// The status of the [opened file](crate::OpenedFile).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileStatus {
    /// The file has not been read yet.
    #[default]
    Loading,
    /// The widget was opened without a file, such as by the model or from the sidebar.
    NoFile,
    /// The file is loaded, and nothing is under way.
    Ready,
    /// The user's edits are being saved.
    Saving,
    /// Someone else has changed the file since the user began to edit it. Both versions are kept.
    Conflict,
    /// A read or a save has failed, for a reason that is suitable for the user. The user's edits are kept.
    Failed(String),
}

impl FileState {
    /// Returns the contents as text, with LF line endings and no byte order mark.
    ///
    /// It is `None` until the file has loaded, and for a file that is not UTF-8.
    pub fn text(&self) -> Option<String> {
        super::text::decode(self.bytes.as_ref()?)
    }
}
