//! Which failures are worth another attempt, and when.

use crate::request::Millis;

/// The default number of retries for a call that is safe to repeat.
pub const DEFAULT_RETRIES: u32 = 3;

const FIRST_PAUSE: Millis = 500;
const MAX_DOUBLINGS: u32 = 6;

/// What a failed call says about the server's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The call was not carried out, and a retry would fail too.
    Refused,
    /// The call was not carried out, because the server is busy or cannot be reached for now.
    Busy,
    /// The call is over, but its reply is missing. It may have been carried out.
    Lost,
    /// The call timed out or was abandoned. It may have been carried out, or may still be.
    Unanswered,
}

impl Failure {
    /// Returns whether the call may have changed the server's state.
    pub fn may_have_run(self) -> bool {
        matches!(self, Self::Lost | Self::Unanswered)
    }
}

/// Returns the pause before a retry, after `failures` in a row. It starts at 0.5 seconds, and doubles up to 32.
pub fn backoff(failures: u32) -> Millis {
    FIRST_PAUSE << failures.saturating_sub(1).min(MAX_DOUBLINGS)
}
