use std::fmt;

use crate::ask::Question;

/// A tool's failure. The model reads it and may try again, and a widget shows it.
///
/// `?` turns any other error into one whose cause goes to the log and not to the client.
#[derive(Debug)]
pub struct ToolError(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    Invalid(String),
    Question { question: Box<Question>, can_ask: bool },
    Told(String),
    Internal(Box<dyn std::error::Error + Send + Sync>),
}

impl ToolError {
    /// A failure that the client is told of. Say what is wrong and what would be right.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Kind::Told(message.into()))
    }

    /// Arguments that are wrong, as pairs of a field's name and what is wrong with it. A widget's form shows each
    /// message beside its field.
    pub fn fields(errors: impl IntoIterator<Item = (impl fmt::Display, impl fmt::Display)>) -> Self {
        let lines: Vec<_> = errors.into_iter().map(|(field, message)| format!("`{field}`: {message}")).collect();
        Self(Kind::Invalid(lines.join("\n")))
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
            Kind::Invalid(message) | Kind::Told(message) => message.fmt(f),
            Kind::Question { question, .. } => write!(f, "the user must be asked: {}", question.message),
            Kind::Internal(cause) => cause.fmt(f),
        }
    }
}
