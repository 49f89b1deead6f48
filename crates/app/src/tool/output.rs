use mcp_widget_protocol::{ContentBlock, DecodeError, JsonObject, TEXT_FIELD, Value, WIDGET_ONLY_FIELD};
use serde::de::DeserializeOwned;
use wasm_bindgen::UnwrapThrowExt;

use super::received::Received;
use crate::json::Json;
use crate::{Error, ToolResult, words};

/// Finds a tool's typed output in its result. Hosts may strip or empty `structuredContent`, and older servers send
/// only text, so JSON in a text block or an embedded resource counts too.
pub(crate) fn output<T: DeserializeOwned>(result: &Received) -> Result<T, Error> {
    let mut output = None;
    let mut decode = |json: &Json| json.decode().map(|decoded| output = Some(decoded)).map_err(DecodeError::from);
    find(result, size_of::<T>() > 0, &mut decode)?;
    Ok(output.unwrap_throw())
}

/// Passes each candidate output to `decode` until one succeeds. This is not generic, so that it is compiled only once.
fn find(
    result: &Received,
    has_fields: bool,
    decode: &mut dyn FnMut(&Json) -> Result<(), DecodeError>,
) -> Result<(), Error> {
    check(result)?;
    let structured = whole_output(result);
    let is_absent = structured.is_none();
    let mut first_error = match structured.filter(|structured| !structured.is_empty_object()).map(|json| decode(&json))
    {
        Some(Ok(())) => return Ok(()),
        Some(Err(cause)) => Some(cause),
        None => None,
    };
    // Without `structuredContent`, an output whose fields are all optional must not pass for a real one.
    let must_be_in_text = is_absent && has_fields;
    for json in objects_in_text(result.whole()) {
        match decode(&json) {
            Ok(()) => return Ok(()),
            Err(cause) if must_be_in_text && first_error.is_none() => first_error = Some(cause),
            Err(_) => {}
        }
    }
    let outcome = match first_error {
        Some(cause) => Err(cause),
        None if must_be_in_text => decode(&Json::default()).map_err(holds_no_json),
        None => decode(&Json::from(&Value::Object(JsonObject::new()))),
    };
    outcome.map_err(|cause| Error::Decode { cause, text: describe(result.whole()) })
}

/// Finds the complete output. The part that the model reads may be only a subset.
fn whole_output(result: &Received) -> Option<Json> {
    if let Some(output) = result.output_in_meta() {
        return Some(output);
    }
    let structured = result.json.get("structuredContent").filter(is_whole)?;
    if structured.get(TEXT_FIELD).is_none() {
        return Some(structured);
    }
    // The map is copied, because `remove` would link the code that rebalances a B-tree.
    let mut output = JsonObject::new();
    for (key, value) in structured.to_value().as_object()?.iter().filter(|(key, _)| *key != TEXT_FIELD) {
        output.insert(key.clone(), value.clone());
    }
    Some(Json::from(&Value::Object(output)))
}

/// Returns the output as JSON, if the result has it.
pub(crate) fn untyped_output(result: &Received) -> Result<Option<Json>, Error> {
    check(result)?;
    Ok(whole_output(result).or_else(|| objects_in_text(result.whole()).last()))
}

fn holds_no_json(mut cause: DecodeError) -> DecodeError {
    cause.message = "the result holds no JSON".into();
    cause
}

/// Returns the result's text, with the names of the resources that it only points to.
fn describe(result: &ToolResult) -> String {
    let line = |block: &ContentBlock| match (text_of(block), block) {
        (Some(text), _) => Some(text.to_owned()),
        (_, ContentBlock::ResourceLink(link)) => {
            Some(format!("{} ({})", link.title.as_ref().unwrap_or(&link.name), link.uri))
        }
        (_, ContentBlock::Resource(embedded)) => Some(embedded.resource.uri.clone()),
        _ => None,
    };
    result.content.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

fn text_of(block: &ContentBlock) -> Option<&str> {
    match block {
        ContentBlock::Resource(embedded) => embedded.resource.text.as_deref(),
        other => other.as_text(),
    }
}

fn check(result: &Received) -> Result<(), Error> {
    if !result.json.is_true("isError") {
        return Ok(());
    }
    let result = result.whole();
    let text = describe(result);
    let reason = without_prefix(&text);
    let message = if reason.trim().is_empty() { words::TOOL_FAILED.get() } else { reason };
    Err(Error::Tool { message: message.into(), result: result.clone() })
}

/// Strips the tool's name that Python's SDKs put before an error, since it tells the user nothing. After a crash they
/// send only that prefix.
fn without_prefix(text: &str) -> &str {
    let from_name = text.strip_prefix("Error executing tool ").or_else(|| text.strip_prefix("Error calling tool "));
    from_name.map_or(text, |rest| rest.split_once(": ").map_or("", |(_, reason)| reason))
}

pub(super) fn is_hollow(structured: &Value) -> bool {
    structured.as_object().is_some_and(JsonObject::is_empty)
}

fn objects_in_text(result: &ToolResult) -> impl Iterator<Item = Json> {
    let texts = result.content.iter().filter_map(text_of);
    texts.filter(|text| text.trim_start().starts_with(['{', '['])).filter_map(Json::parse).filter(is_whole)
}

fn is_whole(output: &Json) -> bool {
    output.get(WIDGET_ONLY_FIELD).is_none()
}
