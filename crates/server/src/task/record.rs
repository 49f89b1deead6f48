//! A task as it is stored.

use jiff::Timestamp;
use mcp_widget_protocol::{JsonObject, Progress, Value};
use rmcp::model::{DetailedTask, Task, TaskPayload, TaskStatus};
use serde::{Deserialize, Serialize};

use crate::Identity;
use crate::auth::access::{Access, AccessDenied, check_demands};
use crate::elicitation::Question;

const POLL_INTERVAL_MS: u64 = 1000;
const INTERNAL_ERROR: i32 = -32603;

/// The stored state of a task. Times are in milliseconds since 1970.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// A hash of the tool and its arguments.
    pub binding: String,
    /// The scopes of the task's tool, which the owner must still have to access the task.
    pub scopes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    pub created: i64,
    /// The time of the last heartbeat from the replica that runs the task.
    pub updated: i64,
    pub is_cancelled: bool,
    pub progress: Option<Progress>,
    pub state: State,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    Working,
    Asking(Box<Question>),
    Answered(Value),
    /// Holds the tool's result, which may be a tool error.
    Completed(JsonObject),
    Failed(String),
    Cancelled,
}

pub(super) fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

impl Record {
    pub fn new(binding: String, access: Access) -> Self {
        let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
        let created = now();
        Self {
            binding,
            scopes: owned(access.scopes),
            roles: owned(access.roles),
            created,
            updated: created,
            is_cancelled: false,
            progress: None,
            state: State::Working,
        }
    }

    pub fn check_access(&self, caller: &Identity) -> Result<(), AccessDenied> {
        check_demands(caller, &self.scopes, &self.roles)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Completed(_) | State::Failed(_) | State::Cancelled)
    }

    /// Records `response`, if `key` is the key of the open question.
    pub fn answer(&mut self, key: &str, response: &Value) {
        if matches!(&self.state, State::Asking(question) if question.key == key) {
            self.state = State::Answered(response.clone());
        }
    }

    /// Converts the record to the Tasks extension's type.
    pub fn describe(self, id: &str, ttl_ms: u64) -> DetailedTask {
        let text = |time| Timestamp::from_millisecond(time).unwrap_or_default().to_string();
        let mut task = Task::new(id, TaskStatus::Working, text(self.created), text(self.updated))
            .with_ttl_ms(ttl_ms)
            .with_poll_interval_ms(POLL_INTERVAL_MS);
        let payload = match self.state {
            State::Working | State::Answered(_) => {
                task.status_message = self.progress.map(in_words);
                TaskPayload::Working
            }
            State::Asking(question) => {
                TaskPayload::InputRequired { input_requests: [(question.key, question.request)].into() }
            }
            State::Completed(result) => TaskPayload::Completed { result },
            State::Failed(message) => {
                task.status_message = Some(message.clone());
                let error = [("code".into(), INTERNAL_ERROR.into()), ("message".into(), message.into())];
                TaskPayload::Failed { error: JsonObject::from_iter(error) }
            }
            State::Cancelled => TaskPayload::Cancelled,
        };
        DetailedTask::new(task, payload)
    }
}

/// Formats progress as a status message, because a task has no numeric progress fields.
fn in_words(Progress { progress, total, message, .. }: Progress) -> String {
    message
        .unwrap_or_else(|| total.map_or_else(|| format!("{progress} done"), |total| format!("{progress} of {total}")))
}
