//! The state machines that keep a widget's data in sync with its server.
//!
//! **Widget authors do not need this crate.** They use `App::query` and `App::action` from `mcp-widget`, or the Leptos
//! hooks over them. Read on if you work on the SDK, or want to drive the same logic from another runtime.
//!
//! The crate has no timers, does no I/O and knows no UI. A *driver* passes in the time and each event, and asks what to
//! send next. `mcp-widget` is the driver in a browser, and this crate's simulation tests are another.
//!
//! ```
//! use std::rc::Rc;
//!
//! use mcp_widget_data::{Cache, Fetched, Request};
//!
//! #[derive(PartialEq)]
//! struct CountTickets;
//!
//! impl Request for CountTickets {
//!     type Output = u32;
//!     type Error = String;
//!
//!     fn tool(&self) -> &str {
//!         "count_tickets"
//!     }
//! }
//!
//! let mut cache = Cache::default();
//! let query = cache.add_query("count_tickets");
//! cache.set_request(query, Some(CountTickets), 0);
//!
//! // The driver makes each call that is due, and passes its outcome back.
//! for fetch in cache.step(0).fetches {
//!     cache.receive(fetch.id, Ok(Fetched { output: Rc::new(7), fingerprint: 7 }), 20);
//! }
//! assert_eq!(*cache.snapshot(query).pages[0], 7);
//! ```
//!
//! # A tour
//!
//! 1. A [`Request`] is a call of a read-only tool, and the key of a cache entry.
//! 2. The [`Cache`] holds outputs and queries. [`Cache::step`] returns the fetches that are due, and
//!    [`Cache::snapshot`] returns what a query shows. [`QueryOptions`] sets debouncing, polling and pagination.
//! 3. The [`Queue`] orders and retries each [`Write`], and applies its optimistic updates ([`Patch`]) to the cache.
//! 4. [`Failure`] classifies a failed call, which decides whether it is safe to retry.
//! 5. The [`document`] module syncs a document that the model and the user edit together.
//! 6. A [`WorkingCopy`] holds the user's edits of a file, and decides whether they may be written.
//!
//! The crate has no Cargo features.

mod cache;
pub mod document;
mod queue;
mod request;
mod retry;
mod working_copy;

pub use cache::{Cache, Fetch, FetchId, NextPage, QueryId, QueryOptions, Snapshot, Step};
pub use queue::{Operation, Outcome, Queue, Turn, Unfinished, Write};
pub use request::{Fetched, Millis, Patch, Request, Scope, WriteId};
pub use retry::{DEFAULT_RETRIES, Failure, backoff};
pub use working_copy::{Draft, FileVersion, FileWrite, WorkingCopy};
