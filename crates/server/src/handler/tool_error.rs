use std::fmt;
use std::ops::Deref;

use mcp_widget_protocol::FieldError;

use crate::elicitation::Question;

/// A handler's failure. The model reads it and may try again, and a widget shows it.
///
/// `?` turns any other error into one whose cause goes to the log and not to the client. An `anyhow::Error` or a boxed
/// one needs [`or_internal`](OrInternal::or_internal) first.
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
    /// A failure that the client is told of. Say what is wrong and what would be right.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Kind::Failure(message.into()))
    }

    /// Arguments that are wrong, as pairs of a field's path, such as `title` or `lines[2].count`, and what is wrong
    /// with it. The model reads them as text, and a widget's form shows each message beside its field.
    pub fn fields(errors: impl IntoIterator<Item = (impl fmt::Display, impl fmt::Display)>) -> Self {
        let errors = errors.into_iter().map(|(path, message)| FieldError::new(path.to_string(), message.to_string()));
        Self(Kind::Invalid(errors.collect()))
    }

    /// As [`new`](Self::new), for a thing that does not exist. A resource answers it with MCP's error for that.
    pub fn not_found(message: impl Into<String>) -> Self {
        Self(Kind::NotFound(message.into()))
    }

    /// A failure whose cause is only logged.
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
    /// The client is told that the handler failed. The error and its sources go to the log.
    fn or_internal(self) -> Result<T, ToolError>;
}

impl<T, E: Deref<Target: std::error::Error>> OrInternal<T> for Result<T, E> {
    fn or_internal(self) -> Result<T, ToolError> {
        self.map_err(|error| ToolError::internal(with_sources(&&*error)))
    }
}

/// The error's text, and that of each source which it does not repeat.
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
