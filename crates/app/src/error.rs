use std::sync::Arc;

use mcp_widget_protocol::{DecodeError, FieldError, ToolResult};

use crate::json::Misfit;

/// Why a call to the host gave no value. The text of each is fit to show to the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The tool ran and reported a failure.
    #[error("{message}")]
    #[non_exhaustive]
    Tool {
        /// The result's text.
        message: String,
        /// The whole result.
        result: Arc<ToolResult>,
    },
    /// The host, or the server behind it, would not carry out the request.
    #[error("{}", describe_refusal(*code, message))]
    #[non_exhaustive]
    Refused {
        /// The JSON-RPC error code, if the refusal was an error reply.
        code: Option<i32>,
        /// The reason that it gave.
        message: String,
    },
    /// The reply does not fit the expected type.
    #[error("The reply could not be read: {cause}")]
    #[non_exhaustive]
    Decode {
        /// Which field does not fit, and why.
        cause: DecodeError,
        /// The text of a tool's result, to show in its place.
        text: String,
    },
    /// The value cannot be sent as JSON. Nothing was sent.
    #[error("The request could not be sent: {message}")]
    #[non_exhaustive]
    Encode {
        /// What is wrong with the value.
        message: String,
    },
    /// The view state is larger than the host will keep. It stays in memory.
    #[error("The view state takes {bytes} bytes, but the host keeps {max_bytes}. Save less of it.")]
    #[non_exhaustive]
    TooLarge {
        /// Its size as JSON.
        bytes: usize,
        /// The host's limit.
        max_bytes: usize,
    },
    /// No reply came in time. The host was asked to cancel.
    #[error("The host did not answer in time.")]
    Timeout,
    /// The reply to a write was lost, so the server may or may not have made it.
    #[error("It is not known whether this went through. {reason}")]
    #[non_exhaustive]
    Unknown {
        /// What went wrong on the way.
        reason: String,
    },
    /// The request was cancelled before it had an outcome.
    #[error("This was cancelled.")]
    Cancelled,
    /// The host has torn the widget down.
    #[error("The host has closed this widget.")]
    Closed,
}

impl Error {
    /// The arguments that the tool has named as wrong, each with its path.
    pub fn field_errors(&self) -> Vec<FieldError> {
        match self {
            Self::Tool { result, .. } => result.field_errors(),
            _ => Vec::new(),
        }
    }
}

fn describe_refusal(code: Option<i32>, message: &str) -> String {
    const METHOD_NOT_FOUND: i32 = -32601;
    match code {
        Some(METHOD_NOT_FOUND) => "This chat app does not let widgets do that.".into(),
        _ => format!("The host refused: {message}"),
    }
}

impl From<Misfit> for Error {
    fn from(misfit: Misfit) -> Self {
        DecodeError::from(misfit).into()
    }
}

impl From<DecodeError> for Error {
    fn from(cause: DecodeError) -> Self {
        Self::Decode { cause, text: String::new() }
    }
}
