//! Asks the server for a task's status.

use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::task::{
    ASKING, CANCEL_TASK_TOOL, CANCELLED, ENDED, GET_TASK_TOOL, RUNNING, TaskReport, UNKNOWN,
};
use mcp_widget_protocol::{JsonObject, Progress};

use super::state::ToolTaskState;
use crate::call::untyped_tool_params;
use crate::json::Json;
use crate::tool::names::is_unknown_tool;
use crate::transport::Refusal;
use crate::{App, Call, Error, ToolResult};

/// The timeout for a poll that puts a question to the user. It matches how long the server waits for the answer.
const TIME_TO_ANSWER: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Status,
    /// The server may put the task's own question to the user before it answers.
    PutQuestion,
    Cancel,
}

pub(super) enum TaskSnapshot {
    /// The server has no tasks at all.
    NoSuchTool,
    Unknown,
    Running {
        progress: Progress,
        is_asking: bool,
    },
    Ended(ToolTaskState<Arc<ToolResult>>),
}

pub(super) async fn look(app: &App, id: &str, request: Request) -> Result<TaskSnapshot, Error> {
    let mut arguments = JsonObject::new();
    arguments.insert("id".into(), id.into());
    arguments.insert("ask".into(), (request == Request::PutQuestion).into());
    let tool = if request == Request::Cancel { CANCEL_TASK_TOOL } else { GET_TASK_TOOL };
    let call = Call::tool(&app.0, untyped_tool_params(tool, Ok(arguments.into())), |_, reply| Ok(reply));
    let reply = match if request == Request::PutQuestion { call.timeout(TIME_TO_ANSWER) } else { call }.await {
        Ok(reply) => Ok(reply),
        Err(Error::Refused { code: Some(code), message }) => Err(Refusal { code, message }),
        Err(other) => return Err(other),
    };
    let lacks_tool = is_unknown_tool(&reply, tool);
    let mut result: ToolResult = match reply {
        Ok(reply) => reply.loose(),
        Err(_) if lacks_tool => return Ok(TaskSnapshot::NoSuchTool),
        Err(refusal) => return Err(refusal.into()),
    };

    let json = result.content.last().and_then(|block| Json::parse(block.as_text()?));
    let TaskReport { task_status, progress, .. } = json.unwrap_or_default().loose();
    Ok(match task_status.as_str() {
        RUNNING | ASKING => {
            TaskSnapshot::Running { progress: progress.unwrap_or_default(), is_asking: task_status == ASKING }
        }
        ENDED => {
            result.content.pop();
            TaskSnapshot::Ended(ToolTaskState::Done(result.into()))
        }
        CANCELLED => TaskSnapshot::Ended(ToolTaskState::Cancelled),
        UNKNOWN => TaskSnapshot::Unknown,
        _ if lacks_tool => TaskSnapshot::NoSuchTool,
        _ => return Err(Error::Tool { message: result.text(), result: result.into() }),
    })
}
