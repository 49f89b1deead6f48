//! Adapts a message or model context to the content types that the host accepts.
//!
//! A host refuses a whole request for one unsupported block, and silently drops `structuredContent`.

use mcp_widget_protocol::{JsonObject, Value};

use crate::json::Json;

/// Adapts a message. If the host declares no content types, the text blocks are joined, because some such hosts use
/// only the first.
pub(crate) fn fit_message(params: &mut Value, host: &Json) -> Option<Value> {
    let blocks = params["content"].as_array_mut()?;
    match declared_kinds(host, "message") {
        Some(kinds) => _ = replace_with_text(blocks, &kinds),
        None => join_texts(blocks),
    }
    None
}

/// Adapts model context. A host that declares no content types may accept any, so this returns a text-only fallback to
/// send if it refuses.
pub(crate) fn fit_model_context(params: &mut Value, host: &Json) -> Option<Value> {
    let kinds = declared_kinds(host, "updateModelContext");
    let takes_data = kinds.as_ref().is_some_and(|kinds| kinds.get("structuredContent").is_some());
    if let Some(data) = params.get("structuredContent").filter(|_| !takes_data).map(Value::to_string) {
        let mut blocks = params["content"].as_array().cloned().unwrap_or_default();
        blocks.push(text_block(data));
        params["content"] = blocks.into();
    }
    if let Some(kinds) = kinds {
        replace_with_text(params.get_mut("content")?.as_array_mut()?, &kinds);
        return None;
    }
    let mut fallback = params.clone();
    replace_with_text(fallback.get_mut("content")?.as_array_mut()?, &Json::default()).then_some(fallback)
}

fn declared_kinds(host: &Json, capability: &str) -> Option<Json> {
    host.get("hostCapabilities")?.get(capability).filter(|kinds| !kinds.is_empty_object())
}

/// Replaces unsupported blocks with text, and returns whether there were any. Every host accepts text, declared or not.
fn replace_with_text(blocks: &mut [Value], kinds: &Json) -> bool {
    let mut has_replaced = false;
    for block in blocks {
        let kind = block["type"].as_str().unwrap_or_default();
        if kind == "text" || kinds.get(if kind == "resource_link" { "resourceLink" } else { kind }).is_some() {
            continue;
        }
        let text = match (block["resource"]["text"].as_str(), block["uri"].as_str()) {
            (Some(text), _) => crate::code_block("", text),
            (_, Some(uri)) => crate::quoted(uri),
            _ => format!("[This chat app took no {kind}, so it was left out.]"),
        };
        *block = text_block(text);
        has_replaced = true;
    }
    has_replaced
}

fn join_texts(blocks: &mut Vec<Value>) {
    let mut first_text = None;
    for block in std::mem::take(blocks) {
        let text = block["text"].as_str().filter(|_| block["type"] == "text");
        if let (Some(text), Some(at)) = (text, first_text) {
            let first: &mut Value = &mut blocks[at];
            first["text"] = format!("{}\n{text}", first["text"].as_str().unwrap_or_default()).into();
            continue;
        }
        first_text = first_text.or(text.map(|_| blocks.len()));
        blocks.push(block);
    }
}

fn text_block(text: String) -> Value {
    let mut block = JsonObject::new();
    block.insert("type".into(), "text".into());
    block.insert("text".into(), text.into());
    block.into()
}
