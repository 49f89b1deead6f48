//! Derives the secret that identifies one call's stored state, and from which its encryption key is made.

use mcp_widget_protocol::{CALL_ID_META, Value};

use crate::json::Json;
use crate::session::Session;

/// Returns the random id that `mcp-widget-server` gives a call, or else everything that is known about the call. The
/// text is empty while nothing is known. A host's own ids are not enough, because they restart in each chat.
///
/// State that is already stored is found by this text, so its form must not change.
pub(super) fn secret_of(session: &Session) -> String {
    let result = session.tool.state.with(|state| state.ready().cloned());
    if let Some(id) = result.as_ref().and_then(|result| result.tag(CALL_ID_META)) {
        return id;
    }
    let input = session.tool.input.get().map_or(Value::Null, Value::Object);
    let output = result.map_or(Value::Null, |result| output_of(&result.json));
    if input.is_null() && output.is_null() {
        return String::new();
    }
    let host_id = session.context.with(|context| context.tool_info.as_ref()?.id.clone());
    Value::Array(vec![host_id.unwrap_or_default(), input, output]).to_string()
}

/// Returns the structured content of a result, or else its text.
fn output_of(result: &Json) -> Value {
    if let Some(output) = result.get("structuredContent") {
        return output.to_value();
    }
    let content = result.get("content").unwrap_or_default().to_value();
    let mut text = String::new();
    let mut separator = "";
    for block in content.as_array().map_or(&[][..], Vec::as_slice) {
        if let (Some("text"), Some(part)) = (block["type"].as_str(), block["text"].as_str()) {
            text.push_str(separator);
            text.push_str(part);
            separator = "\n";
        }
    }
    text.into()
}
