//! CPU-heavy work that is written once, and runs wherever the host allows: in a web worker, on the server or in the
//! page.
//!
//! Use this crate when a widget has a computation that would freeze its UI. Define the job in a crate that the widget
//! and the server share.
//!
//! ```
//! use mcp_widget_job::{Job, JobContext, JobError};
//!
//! pub struct CountPrimes;
//!
//! impl Job for CountPrimes {
//!     const NAME: &str = "count_primes";
//!     type Input = u32;
//!     type Output = u32;
//!
//!     async fn run(limit: u32, job: JobContext) -> Result<u32, JobError> {
//!         let mut count = 0;
//!         for number in 2..limit {
//!             if (2..=number.isqrt()).all(|divisor| number % divisor != 0) {
//!                 count += 1;
//!             }
//!             if number % 1000 == 0 {
//!                 job.checkpoint(f64::from(number) / f64::from(limit)).await;
//!             }
//!         }
//!         Ok(count)
//!     }
//! }
//!
//! // A test runs it on any executor.
//! assert_eq!(pollster::block_on(CountPrimes::run(10_000, JobContext::default())), Ok(1229));
//! ```
//!
//! A widget starts a job with `use_job` or `App::job`, and a server adds it with `Server::job`. Both need the `jobs`
//! feature of their own crate.
//!
//! # A tour
//!
//! 1. [`Job`] is the contract: a name, an input, an output and the function that does the work.
//! 2. [`Place`] says where the job may run.
//! 3. [`JobContext`] reports progress, and lets the job be paused or cancelled.
//! 4. [`JobError`] says why a job failed, and [`Buffer`] carries bytes efficiently.
//!
//! # Cargo features
//!
//! | Feature | Adds |
//! |---|---|
//! | `schema` | JSON Schema for a job's tool, so that a server can list it. It is off by default. |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod context;
mod error;
mod execution;
mod job;
mod wire;

pub use context::JobContext;
pub use error::JobError;
pub use job::{Job, Place};
/// A byte buffer that is encoded in one piece. A `Vec<u8>` would be encoded byte by byte.
pub use serde_bytes::ByteBuf as Buffer;

/// For the other crates of this project. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::execution::{Execution, Step};
    pub use crate::wire::{EncodeError, JobTool, Packed, decode, encode, encode_outcome};
}
