//! Detects the refusals and failures that hosts report in ways of their own.

use mcp_widget_protocol::Value;

use crate::error::Error;
use crate::failure::says;
use crate::json::Json;
use crate::session::Session;
use crate::transport::Refusal;

/// Finds a refusal in a successful reply: `isError` as the specification says, or Goose's `status`.
pub(crate) fn check(reply: &Json) -> Result<(), Error> {
    if !reply.is_true("isError") && reply.text("status") != Some("error") {
        return Ok(());
    }
    let reply = reply.to_value();
    let reason = [&reply["message"], &reply["content"][0]["text"]].into_iter().find_map(Value::as_str);
    Err(Error::Refused { code: None, message: reason.unwrap_or("it gave no reason").into() })
}

/// CopilotKit reports a call that has failed on its way as a result with an `error` and no content. For a tool without
/// output, that would pass for success.
pub(crate) fn check_tool_reply(reply: Json) -> Result<Json, Refusal> {
    let has_output = || reply.get("structuredContent").is_some() || !reply.to_value()["content"][0].is_null();
    match reply.text("error") {
        Some(message) if !has_output() => Err(Refusal { code: Refusal::INTERNAL, message: message.into() }),
        _ => Ok(reply),
    }
}

/// Whether the host has refused `tools/call` as such. A server may use the same code for one unknown tool.
pub(crate) fn forwards_no_calls(refusal: &Refusal, session: &Session) -> bool {
    refusal.code == Refusal::METHOD_NOT_FOUND
        && says(&refusal.message, "method not found|no tools/call handler")
        && session.capability("serverTools").is_none()
}
