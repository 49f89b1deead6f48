use crate::{Error, UnreadableFile, words};

/// The error of a [`FileReader`](crate::FileReader). Its `Display` text is suitable for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The call to the server failed, after retries where they could help.
    #[error(transparent)]
    Call(#[from] Error),
    /// The browser could not read the user's file.
    #[error(transparent)]
    Unreadable(#[from] UnreadableFile),
    /// The server's file is no longer the one that was opened. Open it again.
    #[error("{}", words::FILE_OUTDATED.fill(&[name]))]
    #[non_exhaustive]
    Changed {
        /// The file's name.
        name: String,
    },
}
