use std::fmt;

use mcp_widget_protocol::FieldError;

use crate::ask::Question;

/// A tool's failure. The model reads it and may try again, and a widget shows it.
///
/// `?` turns any other error into one whose cause goes to the log and not to the client.
#[derive(Debug)]
pub struct ToolError(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    Invalid(Vec<FieldError>),
    Question { question: Box<Question>, can_ask: bool },
    Told(String),
    Internal(Box<dyn std::error::Error + Send + Sync>),
}

impl ToolError {
    /// A failure that the client is told of. Say what is wrong and what would be right.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Kind::Told(message.into()))
    }

    /// Arguments that are wrong, as pairs of a field's path, such as `title` or `lines[2].count`, and what is wrong
    /// with it. The model reads them as text, and a widget's form shows each message beside its field.
    pub fn fields(errors: impl IntoIterator<Item = (impl fmt::Display, impl fmt::Display)>) -> Self {
        let errors = errors.into_iter().map(|(path, message)| FieldError::new(path.to_string(), message.to_string()));
        Self(Kind::Invalid(errors.collect()))
    }

    /// A failure whose cause is only logged.
    pub fn internal(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(Kind::Internal(cause.into()))
    }

    pub(crate) fn question(question: Question, can_ask: bool) -> Self {
        Self(Kind::Question { question: Box::new(question), can_ask })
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
            Kind::Told(message) => message.fmt(f),
            Kind::Question { question, .. } => write!(f, "the user must be asked: {}", question.message),
            Kind::Internal(cause) => cause.fmt(f),
        }
    }
}

pub(crate) fn lines(errors: &[FieldError]) -> String {
    errors.iter().map(FieldError::to_string).collect::<Vec<_>>().join("\n")
}
