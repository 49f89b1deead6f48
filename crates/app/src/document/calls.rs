//! The two tools that the server has for each kind of document.

use std::rc::Rc;

use mcp_widget_data::Failure;
use mcp_widget_data::document::Decoder;
use mcp_widget_protocol::document_sync::{SAVE_TOOL_PREFIX, Save, Update, WAIT_TOOL_PREFIX, Wait};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::call::{Call, untyped_tool_params};
use crate::error::Error;
use crate::json::{self, from_json};
use crate::session::Session;
use crate::tool::output::output;

pub(super) struct BrowserJson;

impl Decoder for BrowserJson {
    fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
        from_json(text)
    }
}

pub(super) fn wait(session: &Rc<Session>, kind: &str, wait: &Wait) -> Call<Update> {
    call(session, &[WAIT_TOOL_PREFIX, kind].concat(), wait)
}

pub(super) fn save(session: &Rc<Session>, kind: &str, save: &Save) -> Call<Update> {
    call(session, &[SAVE_TOOL_PREFIX, kind].concat(), save)
}

fn call(session: &Rc<Session>, tool: &str, input: &impl Serialize) -> Call<Update> {
    Call::tool(session, untyped_tool_params(tool, json::encode(input)), |_, reply| output(&reply.into()))
}

/// Whether the host makes one call at a time. CopilotKit runs each call as a turn of its agent, so a long poll would hold
/// up the user's edits, every other widget and the chat itself.
pub(super) fn are_serial(session: &Session) -> bool {
    let host = session.greeting.with(|greeting| greeting.get("hostInfo")).unwrap_or_default();
    host.text("name").is_some_and(|name| name.starts_with("CopilotKit"))
}

/// Classifies a failed call. Both tools are idempotent and report permanent problems in their output, so a tool error
/// is always transient.
pub(super) fn classify(error: &Error) -> Failure {
    match error {
        Error::Tool { .. } | Error::Decode { .. } => Failure::Busy,
        other => other.failure(),
    }
}

/// Describes an error for the user. The host reports a broken connection like a refusal, but it must not read as one.
pub(super) fn describe(error: &Error) -> String {
    match error {
        Error::Refused { message, .. } if classify(error) != Failure::Refused => message.clone(),
        other => other.to_string(),
    }
}
