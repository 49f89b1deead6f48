use std::fmt;
use std::ops::Deref;

use mcp_widget_protocol::FieldError;

use crate::elicitation::Question;

/// The error that a handler returns. The model reads it and may try again, and a widget shows it.
///
/// The `?` operator converts any other error to an [internal](Self::internal) one, whose cause is logged and not sent
/// to the client. An `anyhow::Error` or a boxed error needs [`or_internal`](OrInternal::or_internal) first.
///
/// ```
/// use mcp_widget_server::ToolError;
///
/// fn check_title(title: &str) -> Result<(), ToolError> {
///     if title.is_empty() {
///         return Err(ToolError::fields([("title", "this must not be empty")]));
///     }
///     Ok(())
/// }
/// ```
#[derive(Debug)]
pub struct ToolError(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    Invalid(Vec<FieldError>),
    Question(Box<Question>),
    NotFound(String),
    Failure(String),
    Internal(Box<dyn std::error::Error + Send + Sync>),
}

impl ToolError {
    /// Creates an error whose message the client sees. Say what is wrong and what would be right.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Kind::Failure(message.into()))
    }

    /// Creates a validation error from pairs of a field's path, such as `title` or `lines[2].count`, and a message.
    ///
    /// The model reads the messages as text, and a widget's form shows each one beside its field.
    pub fn fields(errors: impl IntoIterator<Item = (impl fmt::Display, impl fmt::Display)>) -> Self {
        let errors = errors.into_iter().map(|(path, message)| FieldError::new(path.to_string(), message.to_string()));
        Self(Kind::Invalid(errors.collect()))
    }

    /// Creates an error for something that does not exist.
    ///
    /// In a tool it acts like [`new`](Self::new). In a resource it becomes MCP's "resource not found" error.
    pub fn not_found(message: impl Into<String>) -> Self {
        Self(Kind::NotFound(message.into()))
    }

    /// Creates an error whose cause is logged. The client only learns that the handler failed.
    pub fn internal(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(Kind::Internal(cause.into()))
    }

    pub(crate) fn question(question: Question) -> Self {
        Self(Kind::Question(Box::new(question)))
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for ToolError {
    fn from(cause: E) -> Self {
        Self::internal(cause)
    }
}

impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Invalid(errors) => lines(errors).fmt(f),
            Kind::Failure(message) | Kind::NotFound(message) => message.fmt(f),
            Kind::Question(question) => write!(f, "the user must be asked: {}", question.message),
            Kind::Internal(cause) => cause.fmt(f),
        }
    }
}

/// Lets a handler pass on an error that `?` alone cannot convert: that of `anyhow` or `eyre`, or a `Box<dyn Error>`.
///
/// ```
/// use mcp_widget_server::{Context, Empty, OrInternal, ToolError};
///
/// fn load() -> anyhow::Result<()> {
///     anyhow::bail!("the disk is full")
/// }
///
/// async fn handle(_: Empty, _: Context) -> Result<Empty, ToolError> {
///     load().or_internal()?;
///     Ok(Empty {})
/// }
/// ```
pub trait OrInternal<T> {
    /// Converts the error to an [internal](ToolError::internal) one. The error and its sources go to the log, and the
    /// client only learns that the handler failed.
    fn or_internal(self) -> Result<T, ToolError>;
}

impl<T, E: Deref<Target: std::error::Error>> OrInternal<T> for Result<T, E> {
    fn or_internal(self) -> Result<T, ToolError> {
        self.map_err(|error| ToolError::internal(with_sources(&&*error)))
    }
}

/// Returns the error's text, followed by the text of each source that it does not already include.
pub(crate) fn with_sources(error: &dyn std::error::Error) -> String {
    let mut text = error.to_string();
    for source in std::iter::successors(error.source(), |source| source.source()).map(ToString::to_string) {
        if !text.contains(&source) {
            text = format!("{text}: {source}");
        }
    }
    text
}

pub(crate) fn lines(errors: &[FieldError]) -> String {
    errors.iter().map(FieldError::to_string).collect::<Vec<_>>().join("\n")
}
