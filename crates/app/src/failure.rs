//! Classifies errors as a refusal, a busy server or a lost reply.
//!
//! The bridge has no error code for whether the server carried a call out. A host uses the same code when the user
//! declines a call and when the connection breaks after the server has acted, so only the message tells them apart.
//! When in doubt, the reply counts as lost.

use mcp_widget_data::Failure;

/// Parse error, invalid request, method not found, invalid parameters, and MCP's code for a user's rejection.
const REFUSAL_CODES: [i32; 5] = [-32700, -32600, -32601, -32602, -1];
const BUSY: &str = "too many requests|rate limit|http 429|http 503|is busy|service unavailable|econnrefused|\
                    connection refused|not connected|session not found|agent to become idle";
const REFUSED: &str = "denied|declin|reject|refuse|block|allow|approv|permi|authoriz|forbid|scope|no such|unknown tool|\
                       not found|not app-visible|was not executed";
pub(crate) const TOO_LARGE: &str = "too large|http 413|body_limit";
const UNANSWERED: &str = "timed out|timeout|cancel|abort";

/// Classifies a JSON-RPC error from the host.
pub(crate) fn of_reply(code: i32, message: &str) -> Failure {
    if REFUSAL_CODES.contains(&code) { Failure::Refused } else { from_words(message) }
}

/// Returns whether the message has one of the phrases, which are separated by `|`.
pub(crate) fn says(message: &str, phrases: &str) -> bool {
    let lowercase = message.to_ascii_lowercase();
    phrases.split('|').any(|phrase| lowercase.contains(phrase))
}

pub(crate) fn from_words(message: &str) -> Failure {
    let kinds = [
        (BUSY, Failure::Busy),
        (TOO_LARGE, Failure::Refused),
        (UNANSWERED, Failure::Unanswered),
        (REFUSED, Failure::Refused),
    ];
    kinds.into_iter().find(|(phrases, _)| says(message, phrases)).map_or(Failure::Lost, |(_, failure)| failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_error_is_a_refusal_only_if_its_code_or_its_words_say_so() {
        let cases = [
            (-32602, "Tool x is disabled", Failure::Refused),
            (-32000, "Tool call denied by user", Failure::Refused),
            (-32603, "The call of book_trip was refused: declined.", Failure::Refused),
            (-32603, "Error POSTing to endpoint: Too many requests. Wait as Retry-After says.", Failure::Busy),
            (-32603, "connect ECONNREFUSED 127.0.0.1:3001", Failure::Busy),
            (-32603, "tcp connect error: Connection refused (os error 111)", Failure::Busy),
            (-32603, "Tool is not app-visible: book_trip", Failure::Refused),
            (-32603, "[CopilotKit] Timed out waiting for agent to become idle", Failure::Busy),
            (-32001, "Request timed out", Failure::Unanswered),
            (-32603, "The user cancelled the call", Failure::Unanswered),
            (-32000, "Connection closed", Failure::Lost),
            (-32603, "fetch failed", Failure::Lost),
            (-32603, "Could not reach ticket 429", Failure::Lost),
        ];
        for (code, message, expected) in cases {
            assert_eq!(of_reply(code, message), expected, "{message}");
        }
    }
}
