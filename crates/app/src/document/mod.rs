//! Live documents: drives a `Replica` of `mcp-widget-data` with calls, timers and view state.

mod answers;
mod calls;
mod handle;
mod link;
mod saved;
mod state;

pub use handle::LiveDocument;
pub use state::{DocumentState, DocumentStatus};
