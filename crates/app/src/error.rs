use std::fmt;
use std::sync::Arc;

use mcp_widget_data::Failure;
use mcp_widget_protocol::{DecodeError, FieldError, ToolResult};

use crate::failure::{from_words, of_reply};
use crate::json::DecodeFailure;
use crate::words::{self, Word};

/// The error of a call to the host.
///
/// Its `Display` text is suitable for the user, and is [translated](crate::words).
///
/// ```
/// # use mcp_widget::Error;
/// fn advice(error: &Error) -> String {
///     match error {
///         Error::Unknown { .. } => "Check whether the order exists before you try again.".into(),
///         other => other.to_string(),
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The tool ran and reported a failure.
    #[non_exhaustive]
    Tool {
        /// The result's text.
        message: String,
        /// The whole result.
        result: Arc<ToolResult>,
    },
    /// The host, or the server behind it, would not carry out the request.
    #[non_exhaustive]
    Refused {
        /// The JSON-RPC error code, if the refusal was an error reply.
        code: Option<i32>,
        /// The reason for the refusal.
        message: String,
    },
    /// The host does not let widgets call tools at all, as in Qwen Code. See [`App::has_server`](crate::App::has_server).
    NoServer,
    /// The reply does not match the expected type.
    #[non_exhaustive]
    Decode {
        /// Which field does not match, and why.
        cause: DecodeError,
        /// The text of the tool's result, which can be shown instead.
        text: String,
    },
    /// The value cannot be sent as JSON. Nothing was sent.
    #[non_exhaustive]
    Encode {
        /// What is wrong with the value.
        message: String,
    },
    /// The view state is larger than the host will keep. It stays in memory.
    #[non_exhaustive]
    TooLarge {
        /// The state's size as JSON.
        bytes: usize,
        /// The host's limit.
        max_bytes: usize,
    },
    /// No reply came in time. The host was asked to cancel.
    Timeout,
    /// The reply to a write was lost, so the server may or may not have carried it out.
    #[non_exhaustive]
    Unknown {
        /// What went wrong with the call.
        reason: String,
    },
    /// A downloaded file does not have the checksum that its server gave.
    #[non_exhaustive]
    Damaged {
        /// The file's name.
        name: String,
    },
    /// The request was cancelled before it had an outcome.
    Cancelled,
    /// The host has torn the widget down.
    Closed,
}

impl Error {
    /// Returns the tool's validation errors, each with the path of its argument.
    pub fn field_errors(&self) -> Vec<FieldError> {
        let Self::Tool { result, .. } = self else { return Vec::new() };
        let translate = |error: FieldError| FieldError::new(error.path, words::translate(&error.message));
        result.field_errors().into_iter().map(translate).collect()
    }

    /// Classifies the error, from its code and message, by whether the server may have carried the call out.
    pub(crate) fn failure(&self) -> Failure {
        match self {
            Self::Refused { code: Some(code), message } => of_reply(*code, message),
            Self::Unknown { reason } => from_words(reason),
            Self::Timeout | Self::Closed => Failure::Unanswered,
            _ => Failure::Refused,
        }
    }

    fn word_of_refusal(&self) -> Word {
        const METHOD_NOT_FOUND: i32 = -32601;
        match (self, self.failure()) {
            (Self::Refused { code: Some(METHOD_NOT_FOUND), .. }, _) => words::NOT_SUPPORTED,
            (_, Failure::Refused) => words::HOST_REFUSED,
            (_, Failure::Busy) => words::UNREACHABLE,
            _ => words::NO_REPLY,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Tool { message, .. } => words::translate(message),
            Self::Refused { message, .. } => self.word_of_refusal().fill(&[message]),
            Self::NoServer => words::NO_SERVER.fill(&[]),
            Self::Decode { cause, .. } => words::REPLY_UNREADABLE.fill(&[&cause.to_string()]),
            Self::Encode { message } => words::REQUEST_UNSENDABLE.fill(&[message]),
            Self::TooLarge { bytes, max_bytes } => {
                words::STATE_TOO_LARGE.fill(&[&bytes.to_string(), &max_bytes.to_string()])
            }
            Self::Timeout => words::TIMED_OUT.fill(&[]),
            Self::Unknown { reason } => words::OUTCOME_UNKNOWN.fill(&[reason]),
            Self::Damaged { name } => words::DOWNLOAD_DAMAGED.fill(&[name]),
            Self::Cancelled => words::CALL_CANCELLED.fill(&[]),
            Self::Closed => words::WIDGET_CLOSED.fill(&[]),
        })
    }
}

impl std::error::Error for Error {}

impl From<DecodeFailure> for Error {
    fn from(decode_failure: DecodeFailure) -> Self {
        DecodeError::from(decode_failure).into()
    }
}

impl From<DecodeError> for Error {
    fn from(cause: DecodeError) -> Self {
        Self::Decode { cause, text: String::new() }
    }
}
