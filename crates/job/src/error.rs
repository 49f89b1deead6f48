use std::fmt::Display;

use mcp_widget_protocol::messages;
use serde::{Deserialize, Serialize};

/// Why a job gave no output. The text of each is fit to show to the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The job returned this.
    #[error("{0}")]
    Failed(String),
    /// The job panicked, or ran out of memory or stack.
    #[error("{}", messages::fill(messages::JOB_PANICKED, &[.0]))]
    Panicked(String),
    /// None of the job's places could take it.
    #[error("{}", messages::fill(messages::JOB_UNAVAILABLE, &[.0]))]
    Unavailable(String),
}

impl JobError {
    /// A failure that the user is told of. `.map_err(JobError::new)` makes one of any other error.
    pub fn new(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }
}
