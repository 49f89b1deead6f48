//! The ways in which a request can end without an output, and how each is reported to the client.

use std::time::Duration;

use mcp_widget_protocol::messages;
use mcp_widget_protocol::{FIELD_ERRORS_META, FieldError, JsonObject, TOOL_NAME_META};
use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock, InputRequiredResult};
use serde_json::json;

use crate::ToolError;
use crate::auth::access::AccessDenied;
use crate::elicitation::Question;
use crate::handler::tool_error::{Kind, lines, with_sources};
use crate::request::target::{Method, Target};
use crate::util::wire::convert;

/// The most questions in one call, when the call stays open while they are answered.
pub(crate) const MAX_QUESTIONS: usize = 32;

pub(crate) enum Stop {
    Unknown,
    Denied(AccessDenied),
    Invalid(Vec<FieldError>),
    StaleState,
    /// Holds the message for the client.
    Busy(&'static str),
    Failure(String),
    NotFound(String),
    /// Holds the cause, which is logged and not sent to the client.
    Internal(String),
    Panic,
    Timeout(Duration),
    Shutdown,
    CannotAsk(Box<Question>),
    Unanswered {
        outcome: &'static str,
        question: String,
        reason: String,
    },
    TooManyQuestions,
    InputRequired(Box<InputRequiredResult>),
    /// A task has taken the call over, and has an audit event of its own.
    InTask(Box<CallToolResponse>),
}

impl From<AccessDenied> for Stop {
    fn from(denial: AccessDenied) -> Self {
        Self::Denied(denial)
    }
}

impl From<ToolError> for Stop {
    fn from(error: ToolError) -> Self {
        match error.0 {
            Kind::Invalid(problems) => Self::Invalid(problems),
            Kind::Question(question) => Self::CannotAsk(question),
            Kind::NotFound(message) => Self::NotFound(message),
            Kind::Failure(message) => Self::Failure(message),
            Kind::Internal(cause) => Self::Internal(with_sources(&*cause)),
        }
    }
}

impl Stop {
    /// Returns the `outcome` of the audit event.
    pub fn outcome(&self, method: Method, is_cancelled: bool) -> &'static str {
        match self {
            Self::Unknown if method == Method::CallTool => "unknown_tool",
            Self::Unknown => "unknown",
            Self::Denied(denial) => denial.outcome(),
            Self::Invalid(_) | Self::StaleState => "invalid",
            Self::Busy(_) => "busy",
            Self::Failure(_) | Self::NotFound(_) | Self::Internal(_) if is_cancelled => "cancelled",
            Self::Failure(_) | Self::NotFound(_) | Self::Internal(_) => "error",
            Self::Panic => "panic",
            Self::Timeout(_) => "timeout",
            Self::Shutdown => "shutdown",
            Self::CannotAsk(_) => "cannot_ask",
            Self::Unanswered { outcome, .. } => outcome,
            Self::TooManyQuestions => "unanswered",
            Self::InputRequired(_) => "input_required",
            Self::InTask(_) => "task",
        }
    }

    pub fn message(&self, target: &Target) -> String {
        let noun = target.method.noun();
        let stopped = |when: &str| messages::fill(messages::SERVER_STOPPED, &[noun, when]);
        match self {
            Self::Unknown => match target.method {
                Method::ReadResource => "Resource not found".into(),
                Method::CallTool | Method::GetPrompt => format!("Unknown {noun}: {:.200}", target.name),
                Method::Complete => format!("Unknown prompt or resource template: {:.200}", target.name),
                _ => "There is no such task. It may have expired, or be another user's.".into(),
            },
            Self::Denied(AccessDenied::Login) => messages::fill(messages::LOGIN_NEEDED, &[noun]),
            Self::Denied(AccessDenied::Scope) => messages::SCOPE_NEEDED.into(),
            Self::Denied(AccessDenied::Permission) => messages::fill(messages::PERMISSION_NEEDED, &[noun]),
            Self::Invalid(problems) => lines(problems),
            Self::StaleState => {
                format!("The requestState is damaged, or is not for this call. Call the {noun} afresh.")
            }
            Self::Busy(message) => (*message).into(),
            Self::Failure(message) | Self::NotFound(message) => message.clone(),
            Self::Internal(_) | Self::Panic => messages::fill(messages::SERVER_FAILED, &[noun]),
            Self::Timeout(timeout) => stopped(&format!("after {timeout:?}")),
            Self::Shutdown => stopped("because the server is shutting down"),
            Self::CannotAsk(question) => format!(
                "The {noun} stopped because it must ask the user \"{}\", and this client cannot. It needs a client \
                 with {} elicitation.",
                question.message,
                question.mode()
            ),
            Self::Unanswered { question, reason, .. } => {
                format!("The {noun} stopped without an answer to \"{question}\", because {reason}.")
            }
            Self::TooManyQuestions => {
                format!("The {noun} was stopped, since it had asked over {MAX_QUESTIONS} questions.")
            }
            Self::InputRequired(_) => format!("The {noun} must ask the user."),
            Self::InTask(_) => format!("The {noun} runs as a task."),
        }
    }

    /// Most stops become tool errors, which the model reads. For a missing capability, MCP 2026-07-28 requires a
    /// protocol error.
    pub fn into_tool_response(self, target: &Target, is_modern: bool) -> Result<CallToolResponse, ErrorData> {
        match self {
            Self::InputRequired(result) => Ok((*result).into()),
            Self::InTask(response) => Ok(*response),
            Self::Unknown | Self::StaleState => Err(self.to_error(target, is_modern)),
            Self::CannotAsk(_) if is_modern => Err(self.to_error(target, is_modern)),
            _ => Ok(self.to_tool_error(target).into()),
        }
    }

    pub fn to_tool_error(&self, target: &Target) -> CallToolResult {
        let mut result = CallToolResult::error(vec![ContentBlock::text(self.message(target))]);
        // The name lets a widget tell a failure of its own tool from that of another tool.
        let mut meta = JsonObject::from_iter([(TOOL_NAME_META.into(), target.name.as_str().into())]);
        if let Self::Invalid(problems) = self {
            meta.insert(FIELD_ERRORS_META.into(), json!(problems));
        }
        result.meta = Some(meta.into());
        result
    }

    /// Builds the response for a prompt or a resource. These can ask questions, but have no error result as tools do.
    pub fn into_response<R: From<InputRequiredResult>>(self, target: &Target, is_modern: bool) -> Result<R, ErrorData> {
        match self {
            Self::InputRequired(result) => Ok((*result).into()),
            _ => Err(self.to_error(target, is_modern)),
        }
    }

    pub fn to_error(&self, target: &Target, is_modern: bool) -> ErrorData {
        let message = self.message(target);
        match self {
            Self::Unknown | Self::NotFound(_) if target.method == Method::ReadResource => {
                ErrorData::resource_not_found(message, Some(json!({ "uri": target.name })))
            }
            Self::Unknown | Self::NotFound(_) | Self::Invalid(_) | Self::StaleState => {
                ErrorData::invalid_params(message, None)
            }
            Self::Denied(_) => ErrorData::invalid_request(message, None),
            Self::CannotAsk(question) if is_modern => {
                let modes = if question.schema.is_some() { json!({}) } else { json!({ "url": {} }) };
                let needed = convert(json!({ "elicitation": modes })).unwrap_or_default();
                ErrorData { message: message.into(), ..ErrorData::missing_required_client_capability(needed) }
            }
            _ => ErrorData::internal_error(message, None),
        }
    }
}
