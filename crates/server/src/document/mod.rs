//! Live documents. The database is the source of truth, and holds a log of entries and a recent snapshot for each
//! document. A replica keeps the documents that it edits in memory, and catches up with the log before each use. A
//! waiting view is served from the database alone.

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
