//! Detects refusals that hosts send as successful replies: with `isError` as the specification says, or with Goose's
//! `status`.

use mcp_widget_protocol::Value;

use crate::error::Error;
use crate::json::Json;

pub(crate) fn check(reply: &Json) -> Result<(), Error> {
    if !reply.is_true("isError") && reply.text("status") != Some("error") {
        return Ok(());
    }
    let reply = reply.to_value();
    let reason = [&reply["message"], &reply["content"][0]["text"]].into_iter().find_map(Value::as_str);
    Err(Error::Refused { code: None, message: reason.unwrap_or("it gave no reason").into() })
}
