//! Live documents: the [`Log`] that puts all edits in one order, and the [`Replica`] that a view keeps of it.
//!
//! The server decides on each batch of edits, and records the decision as an [`Entry`]. A view shows its own batches at
//! once. When entries come, it applies them to the last confirmed state, and replays its pending batches on top. Both
//! sides run the same `Log`, so a view predicts what the server will decide.

mod entry;
mod json;
mod log;
mod pace;
mod replica;
mod undo;

pub use entry::{Author, Batch, BatchId, Change, Entry, Snapshot, ViewProgress};
pub use json::{Decoder, SerdeJson, to_json};
pub use log::{Log, Prepared, Refusal, UserChange};
pub use pace::{Pace, WAIT_MILLIS};
pub use replica::{Replica, Unsaved};
pub use undo::UndoHistory;
