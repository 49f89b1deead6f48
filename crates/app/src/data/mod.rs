//! Drives the cache and the queue of `mcp-widget-data` with the `App`'s calls, clock and view state.
//!
//! Tool types are erased here, so that a widget contains this code only once.

mod pager;
mod poll;
mod query;
pub(crate) mod read;
mod reads;
pub(crate) mod writes;

pub use pager::Pager;
pub use query::{Query, QueryState};
pub use writes::WriteFailure;
