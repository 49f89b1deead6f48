//! Actions: one handle type for tool calls, tasks, uploads, downloads and jobs.
//!
//! An [`Action`] has the same status, callbacks, cancellation and invalidation whatever it runs. Its [`Kind`] only
//! decides how it is started.

mod calls;
mod downloads;
mod engine;
mod handle;
#[cfg(feature = "jobs")]
mod jobs;
mod queued;
mod run;
mod tasks;
mod uploads;

pub use calls::Calls;
pub use downloads::Downloads;
pub use handle::{Action, Kind};
#[cfg(feature = "jobs")]
pub use jobs::Jobs;
pub use run::{ActionError, ActionStatus};
pub use tasks::{Tasks, ToolTask};
pub use uploads::{UploadError, Uploads};
