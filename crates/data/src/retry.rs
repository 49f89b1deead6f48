//! Which failures are worth another attempt, and when.

use crate::request::Millis;

/// How often a call that may be repeated is retried, unless the author says otherwise.
pub const DEFAULT_RETRIES: u32 = 3;

const FIRST_PAUSE: Millis = 500;
const MAX_DOUBLINGS: u32 = 6;

/// What a failed call says about the server's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The call was not carried out, and another attempt would fare no better.
    Refused,
    /// The call was not carried out, because the server is busy or cannot be reached for now.
    Busy,
    /// The call is over, but its reply is missing. It may have been carried out.
    Lost,
    /// Nobody waits for the call any longer. It may have been carried out, or may be yet.
    Unanswered,
}

impl Failure {
    /// Whether the call may have changed the server's state.
    pub fn may_have_run(self) -> bool {
        matches!(self, Self::Lost | Self::Unanswered)
    }
}

/// The pause before the next attempt, after `failures` in a row. It starts at half a second, and doubles up to 32.
pub fn backoff(failures: u32) -> Millis {
    FIRST_PAUSE << failures.saturating_sub(1).min(MAX_DOUBLINGS)
}
