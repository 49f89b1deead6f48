//! The logic that keeps a widget's screen equal to its server: a [`Cache`] of reads and a [`Queue`] of writes.
//! The [`document`] module does the same for a document that the model and the user edit together.
//!
//! It has no timers, sends nothing and knows no UI. A driver tells it the time and what has happened, and asks it what to
//! send next. `mcp-widget` is that driver in a browser, and this crate's simulation is another. Widget authors use
//! `App::query` and `App::action`, or the Leptos hooks over them, and do not need this crate.

mod cache;
pub mod document;
mod queue;
mod request;
mod retry;

pub use cache::{Cache, Fetch, FetchId, NextPage, QueryId, QueryOptions, Snapshot, Step};
pub use queue::{Operation, Outcome, Queue, Turn, Unfinished, Write};
pub use request::{Fetched, Millis, Patch, Request, Scope, WriteId};
pub use retry::{DEFAULT_RETRIES, Failure, backoff};
