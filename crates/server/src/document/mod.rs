//! Live documents. The database has the truth: a log of entries for each document, with a recent snapshot. A replica
//! keeps the documents that it edits in memory, and catches up with the log before each use.

mod ask;
mod collection;
mod database;
mod edited;
mod handle;
mod loaded;
mod options;
mod setup;
mod view_tools;
mod waiters;

pub use edited::Edited;
pub use handle::StoredDocument;
pub use options::Documents;
pub(crate) use setup::Setup;
