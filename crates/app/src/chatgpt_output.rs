//! Takes the tool's result from `window.openai` when the bridge sends none.
//!
//! ChatGPT has been seen to set `toolOutput` and send no result: apify/apify-mcp-server, issue 537.

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use mcp_widget_protocol::OUTPUT_META;

use crate::json::{self, Json};
use crate::openai::{global, read};
use crate::session::Session;

/// How long to wait for the bridge to deliver a result that `window.openai` already has.
const BRIDGE_LEAD_MS: u32 = 1000;

pub(crate) fn follow_tool_output(session: &Rc<Session>) {
    if !global().is_object() {
        return;
    }
    let session = session.clone();
    let check_soon = move || {
        let session = session.clone();
        Timeout::new(BRIDGE_LEAD_MS, move || take_tool_output(&session)).forget();
    };
    check_soon();
    EventListener::new(&gloo_utils::window(), "openai:set_globals", move |_| check_soon()).forget();
}

fn take_tool_output(session: &Session) {
    if session.tool.has_ended() {
        return;
    }
    let metadata = json::get(&global(), "toolResponseMetadata");
    let output = json::get(&global(), "toolOutput");
    // Later versions of ChatGPT put the whole result in the metadata, and earlier ones only the result's `_meta`.
    let result = match json::get(&metadata, "mcp_tool_result") {
        whole if json::is_record(&whole) => whole,
        _ if json::is_record(&output) => json::object(&[("structuredContent", &output), ("_meta", &metadata)]),
        _ if json::get(&metadata, OUTPUT_META).is_undefined() => return,
        _ => json::object(&[("_meta", &metadata)]),
    };
    let Some(result) = Json::from_js(&result) else { return };
    if session.tool.input.with(Option::is_none) {
        session.tool.receive_input(read("toolInput").and_then(|input| json::into_object(input.to_value()).ok()));
    }
    session.tool.receive_result(result.into());
}
