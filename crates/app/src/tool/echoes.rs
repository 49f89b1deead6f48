//! Recognizes echoes of the widget's own tool calls.
//!
//! Some hosts send a widget's own calls back to it, as if they were the call that opened it. The notifications do not
//! identify their call, so the widget compares their content with its recent calls.

use std::collections::VecDeque;

use mcp_widget_protocol::document_sync::WAIT_TOOL_PREFIX;
use mcp_widget_protocol::{CALL_ID_META, JsonObject, TOOL_NAME_META, Value};

use super::output::is_hollow;
use super::received::Received;
use crate::ToolResult;
use crate::json::Json;

const REMEMBERED_CALLS: usize = 16;
/// How far apart a reply and its echo may come.
pub(super) const ECHO_MILLIS: u32 = 1000;

#[derive(Default)]
pub(super) struct OwnCalls {
    next_id: u32,
    latest: VecDeque<OwnCall>,
}

struct OwnCall {
    id: u32,
    /// The parameters of the `tools/call` request.
    params: Value,
    outcome: Outcome,
}

enum Outcome {
    Pending,
    Reply {
        result: Json,
        millis: f64,
    },
    /// The call failed or was dropped, so its result at the host is unknown.
    Unknown,
}

/// What is known about the call that opened the widget.
pub(super) struct OriginalCall<'a> {
    pub name: Option<&'a str>,
    pub input: Option<&'a JsonObject>,
    pub has_result: bool,
}

impl OwnCalls {
    pub fn begin(&mut self, params: Value) -> u32 {
        self.next_id = self.next_id.wrapping_add(1);
        self.latest.truncate(REMEMBERED_CALLS - 1);
        self.latest.push_front(OwnCall { id: self.next_id, params, outcome: Outcome::Pending });
        self.next_id
    }

    pub fn end(&mut self, id: u32, reply: Option<Json>) {
        if let Some(call) = self.latest.iter_mut().find(|call| call.id == id) {
            call.outcome =
                reply.map_or(Outcome::Unknown, |result| Outcome::Reply { result, millis: js_sys::Date::now() });
        }
    }

    pub fn is_any_pending(&self) -> bool {
        self.latest.iter().any(|call| matches!(call.outcome, Outcome::Pending))
    }

    pub fn count(&self) -> u32 {
        self.next_id
    }

    pub fn is_any_pending_after(&self, count: u32) -> bool {
        // A document's view always has a long poll open, which the user's action did not cause.
        let is_wait = |call: &OwnCall| call.params["name"].as_str().is_some_and(|it| it.starts_with(WAIT_TOOL_PREFIX));
        self.latest.iter().any(|call| call.id > count && matches!(call.outcome, Outcome::Pending) && !is_wait(call))
    }

    pub fn have_input(&self, arguments: &JsonObject) -> bool {
        self.latest.iter().any(|call| call.params["arguments"].as_object() == Some(arguments))
    }

    /// Returns whether `result` is an echo. Until the opening call has a result, any result that could be its own is
    /// not treated as one.
    pub fn have_result(&mut self, result: &Received, opening: &OriginalCall<'_>) -> bool {
        let is_replied = self.latest.iter().any(|call| match &call.outcome {
            Outcome::Reply { result: reply, millis } => {
                let is_recent = js_sys::Date::now() - millis < f64::from(ECHO_MILLIS);
                (opening.has_result || (is_recent && call.differs_from(opening)))
                    && repeats(result.whole(), &reply.loose())
            }
            _ => false,
        });
        let name = result.tag(TOOL_NAME_META);
        let may_be_of = |call: &OwnCall| match &name {
            Some(name) => call.params["name"] == *name && (opening.has_result || call.is_of_another_tool(opening)),
            None => opening.has_result,
        };
        let unanswered =
            self.latest.iter().position(|call| matches!(call.outcome, Outcome::Unknown) && may_be_of(call));
        is_replied || unanswered.and_then(|at| self.latest.remove(at)).is_some()
    }
}

impl OwnCall {
    fn differs_from(&self, opening: &OriginalCall<'_>) -> bool {
        self.is_of_another_tool(opening)
            || opening.input.is_some_and(|input| self.params["arguments"].as_object() != Some(input))
    }

    /// Compares the tool names by suffix, because hosts add their own prefixes.
    fn is_of_another_tool(&self, opening: &OriginalCall<'_>) -> bool {
        opening.name.zip(self.params["name"].as_str()).is_some_and(|(opening, own)| !opening.ends_with(own))
    }
}

fn tag<'a>(result: &'a ToolResult, key: &str) -> Option<&'a Value> {
    result.meta.as_ref()?.get(key)
}

/// Returns whether `report` repeats `reply`, allowing for parts that the host may have stripped.
fn repeats(report: &ToolResult, reply: &ToolResult) -> bool {
    let agree_on = |key| tag(report, key).zip(tag(reply, key)).is_none_or(|(one, other)| one == other);
    let has_same_output = match report.structured_content.as_ref().filter(|output| !is_hollow(output)) {
        Some(output) if reply.structured_content.is_some() => reply.structured_content.as_ref() == Some(output),
        _ => report.content == reply.content,
    };
    has_same_output && agree_on(TOOL_NAME_META) && agree_on(CALL_ID_META)
}
