//! Lets a widget follow a task through a host that supports only tool calls.

use std::time::Duration;

use mcp_widget_protocol::messages;
use mcp_widget_protocol::task::{ASKING, CANCELLED, ENDED, RUNNING, TaskReport, UNKNOWN};
use mcp_widget_protocol::{Progress, Value};
use rmcp::model::{CallToolResult, ContentBlock};

use super::record::{Record, State};
use super::records::{Key, TaskRecords};
use crate::util::wire::convert;
use crate::{Context, ToolError};

const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

/// Waits for the task's end, and meanwhile passes on its progress and its questions.
pub(super) async fn wait(records: TaskRecords, key: Key, context: Context) -> Result<CallToolResult, ToolError> {
    let mut pause = FIRST_PAUSE;
    let mut reported = f64::NEG_INFINITY;
    loop {
        let record = records.get(&key).await?.ok_or_else(|| ToolError::new(messages::TASK_EXPIRED))?;
        if let Some(result) = result_of(&record)? {
            return Ok(result);
        }
        pass_on_question(&records, &key, &record, &context).await?;
        if let Some((progress, report)) = record.progress.zip(context.request.on_progress.as_ref())
            && progress.progress > reported
        {
            reported = progress.progress;
            report(progress).await;
        }
        if tokio::time::timeout(pause, context.cancelled()).await.is_ok() {
            return Err(ToolError::new("The call was cancelled. Its task goes on."));
        }
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

/// The result of the tool that gets or cancels a task.
pub(super) fn report(record: Option<Record>) -> Result<CallToolResult, ToolError> {
    let Some(record) = record else { return with_report(None, UNKNOWN, None) };
    match result_of(&record)? {
        Some(_) if matches!(record.state, State::Cancelled) => with_report(None, CANCELLED, None),
        Some(result) => with_report(Some(result), ENDED, None),
        None if matches!(record.state, State::Asking(_)) => with_report(None, ASKING, record.progress),
        None => with_report(None, RUNNING, record.progress),
    }
}

/// Puts the task's open question to the user in the same way as a handler's, so that it works with any client.
pub(super) async fn pass_on_question(
    records: &TaskRecords,
    key: &Key,
    record: &Record,
    context: &Context,
) -> Result<(), ToolError> {
    let State::Asking(question) = &record.state else { return Ok(()) };
    let response: &Value = context.dialogue.response(question).ok_or_else(|| ToolError::question(*question.clone()))?;
    records.update(key, |record| record.answer(&question.key, response)).await?;
    Ok(())
}

/// Returns the task's result, or `None` if the task has not ended.
fn result_of(record: &Record) -> Result<Option<CallToolResult>, ToolError> {
    let failure = |message: &str| CallToolResult::error(vec![ContentBlock::text(message)]);
    Ok(match &record.state {
        State::Completed(result) => Some(convert(result)?),
        State::Failed(message) => Some(failure(message)),
        State::Cancelled => Some(failure(messages::TASK_CANCELLED)),
        State::Working | State::Asking(_) | State::Answered(_) => None,
    })
}

fn with_report(
    result: Option<CallToolResult>,
    status: &str,
    progress: Option<Progress>,
) -> Result<CallToolResult, ToolError> {
    let mut result = result.unwrap_or_else(|| CallToolResult::success(Vec::new()));
    result.content.push(convert(TaskReport::block(status, progress))?);
    Ok(result)
}
