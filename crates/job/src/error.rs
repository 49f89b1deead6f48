use std::fmt::Display;

use mcp_widget_protocol::messages;
use serde::{Deserialize, Serialize};

/// The reason why a job produced no output. The text of each variant is fit to show to the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The job returned an error with this message.
    #[error("{0}")]
    Failed(String),
    /// The job panicked, or ran out of memory or stack.
    #[error("{}", messages::fill(messages::JOB_PANICKED, &[.0]))]
    Panicked(String),
    /// The job could not run in any of its places.
    #[error("{}", messages::fill(messages::JOB_UNAVAILABLE, &[.0]))]
    Unavailable(String),
}

impl JobError {
    /// Creates a failure with a message for the user. `.map_err(JobError::new)` converts any other error.
    pub fn new(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }
}
