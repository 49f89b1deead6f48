use mcp_widget_protocol::{
    CALL_ID_META, ContentBlock, JsonObject, ModelReads, OUTPUT_META, TEXT_FIELD, TOOL_NAME_META, ToolResult, Value,
    inexact_integer, non_finite_field,
};
use rmcp::model::CallToolResult;
use serde::Serialize;

use crate::ToolError;
use crate::handler::audience::{Audience, Parts};
use crate::util::wire::convert;

const MAX_QUOTED_CHARACTERS: usize = 2000;

/// A tool's output together with text for the model, attachments and metadata.
///
/// A handler that needs none of these can return the bare output.
///
/// ```
/// use mcp_widget_server::{Context, Empty, Reply, ToolError};
///
/// async fn archive(_: Empty, _: Context) -> Result<Reply<Empty>, ToolError> {
///     Ok(Reply::new(Empty {}).text("Archived 3 tickets."))
/// }
/// ```
#[doc(alias = "CallToolResult")]
#[derive(Clone, Debug)]
pub struct Reply<T> {
    output: T,
    text: Option<String>,
    blocks: Vec<ContentBlock>,
    meta: JsonObject,
}

impl<T> Reply<T> {
    /// Wraps a tool's output. Unless you set [`text`](Self::text), the result's text is the output as JSON.
    pub fn new(output: T) -> Self {
        Self { output, text: None, blocks: Vec::new(), meta: JsonObject::new() }
    }

    /// Sets the text that the model reads, and that a client without widgets shows. Make it enough to answer the user.
    ///
    /// Some hosts give the model only `structuredContent`, so the text is repeated there as `_text`.
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    /// Adds an image, audio, a resource or a link after the text. It counts towards the payload budget.
    pub fn attach(mut self, block: impl Into<ContentBlock>) -> Self {
        self.blocks.push(block.into());
        self
    }

    /// Adds an entry to the result's `_meta`, which the widget gets and the model does not. Some hosts drop `_meta`.
    pub fn meta(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.meta.insert(key.into(), value.into());
        self
    }
}

impl<T> From<T> for Reply<T> {
    fn from(output: T) -> Self {
        Self::new(output)
    }
}

impl<T: Serialize> Reply<T> {
    /// Encodes the output as JSON. `writes` says whether the tool may change something.
    pub(crate) fn encode(self, tool: &str, writes: bool) -> Result<Reply<Value>, ToolError> {
        let Self { output, text, blocks, meta } = self;
        match to_json(output, &meta) {
            Ok(output) => Ok(Reply { output, text, blocks, meta }),
            Err(problem) => Err(unsendable(tool, writes, text, &problem)),
        }
    }
}

/// The error continues "the result".
fn to_json(output: impl Serialize, meta: &JsonObject) -> Result<Value, String> {
    if let Some(field) = non_finite_field(&output) {
        return Err(format!(
            "has NaN or an infinity in `{field}`, which JSON cannot carry. The server must send a finite number, or `None`"
        ));
    }
    let output = serde_json::to_value(output).map_err(|error| format!("cannot be written as JSON: {error}"))?;
    if let Some(number) = meta.values().chain([&output]).find_map(inexact_integer) {
        return Err(format!(
            "holds the integer {number}, which JavaScript would round. The server must send it as a string"
        ));
    }
    Ok(output)
}

/// Builds the error for an output that cannot be sent. It cannot be a success, because clients reject one that does not
/// match the output schema. For a write, the message therefore says that the call took effect.
fn unsendable(tool: &str, writes: bool, text: Option<String>, problem: &str) -> ToolError {
    let mut message = format!("The result of `{tool}` {problem}.");
    if writes {
        let said = text.map(|text| format!("{text:.MAX_QUOTED_CHARACTERS$}\n")).unwrap_or_default();
        message = format!("The call succeeded, so do not repeat it. Only its result is missing.\n{said}{message}");
    }
    ToolError::new(message)
}

impl Reply<Value> {
    pub(crate) fn into_result(self, tool: &str, audience: Audience, budget: usize) -> Result<ToolResult, ToolError> {
        let Self { output, text, blocks, mut meta } = self;
        meta.insert(TOOL_NAME_META.into(), tool.into());
        if audience.has_widget {
            meta.insert(CALL_ID_META.into(), uuid::Uuid::new_v4().to_string().into());
        }

        // `Display` would pass each piece through a formatter, which is slower.
        let json = serde_json::to_string(&output)?;
        let Parts { mut structured, whole, wants_mirror } = audience.split(output, json.len(), text.as_deref());
        let is_split = audience.model_reads != ModelReads::Output;
        meta.extend(whole.map(|whole| (OUTPUT_META.into(), whole)));
        let part_json = structured.as_ref().filter(|_| is_split).map(serde_json::to_string).transpose()?;
        let shared_json = if is_split { &part_json.unwrap_or_default() } else { &json };
        let mut size = length(shared_json) + length(&serde_json::to_string(&(&text, &blocks, &meta))?);
        if size > budget && !audience.writes {
            return Err(ToolError::new(format!(
                "The result of `{tool}` has {size} characters, and hosts pass on only {budget}. Ask for less. The server \
                 can return a first page, and let the widget fetch the rest with `App::pages`."
            )));
        }
        if size > budget {
            tracing::warn!(
                tool,
                size,
                budget,
                "a write's result is past the payload budget, and some hosts will cut it"
            );
        }
        // Some hosts give the model `structuredContent` in place of the text.
        if let Some((Value::Object(fields), text)) = structured.as_mut().zip(text.as_deref())
            && audience.has_model
            && !is_split
            && !fields.iter().any(|(name, field)| name == TEXT_FIELD || field == text)
        {
            let length = length(&Value::from(text).to_string()) + TEXT_FIELD.len();
            if size + length <= budget || audience.writes {
                fields.shift_insert(0, TEXT_FIELD.into(), text.into());
                size += length;
            }
        }

        let fits = |json: &str| size + quoted_length(json) <= budget;
        let has_mirror = wants_mirror && fits(&json);
        let text = text.or_else(|| match &structured {
            _ if has_mirror => None,
            None => Some("The result is shown in the widget.".into()),
            Some(_) if fits(shared_json) => Some(shared_json.clone()),
            Some(_) => Some("The result is in `structuredContent`.".into()),
        });
        let mut result = ToolResult::default();
        result.content = text.into_iter().chain(has_mirror.then_some(json)).map(Into::into).chain(blocks).collect();
        result.structured_content = structured;
        result.meta = Some(meta);
        Ok(result)
    }
}

/// Converts a result to rmcp's type. The output may be large, so it is moved and not copied.
pub(crate) fn to_rmcp(result: ToolResult) -> serde_json::Result<CallToolResult> {
    let ToolResult { content, structured_content, meta, .. } = result;
    let block = |block: ContentBlock| match block.as_text() {
        Some(text) if block == text.into() => Ok(rmcp::model::ContentBlock::text(text)),
        _ => convert(block),
    };
    let mut result = CallToolResult::success(content.into_iter().map(block).collect::<Result<_, _>>()?);
    (result.structured_content, result.is_error, result.meta) = (structured_content, None, meta.map(Into::into));
    Ok(result)
}

/// Returns the length in UTF-16 code units, which is how hosts count in JavaScript.
pub(crate) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// Returns the length of JSON text once it is quoted as a JSON string.
fn quoted_length(text: &str) -> usize {
    length(text) + text.bytes().filter(|byte| matches!(byte, b'"' | b'\\')).count() + 2
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const READER: Audience = Audience {
        model_reads: ModelReads::Output,
        has_widget: true,
        has_model: true,
        writes: false,
        is_repeatable: true,
        is_own_call: false,
    };

    fn texts(reply: Reply<Value>, has_widget: bool) -> Result<Vec<String>, String> {
        let result =
            reply.into_result("t", Audience { has_widget, ..READER }, 1000).map_err(|error| error.to_string())?;
        Ok(result.content.iter().map(|block| block.as_text().unwrap().to_owned()).collect())
    }

    #[test]
    fn a_widget_gets_a_json_mirror_after_the_text() {
        let reply = || Reply::new(json!({"a": 1}));
        assert_eq!(texts(reply().text("One"), true).unwrap(), ["One", r#"{"a":1}"#]);
        assert_eq!(texts(reply().text("One"), false).unwrap(), ["One"]);
        assert_eq!(texts(reply(), false).unwrap(), [r#"{"a":1}"#]);
    }

    #[test]
    fn a_large_result_loses_its_mirror_and_then_fails() {
        let reply = |size| Reply::new(json!({"a": "x".repeat(size)})).text("Many");
        assert_eq!(texts(reply(600), true).unwrap(), ["Many"]);
        assert!(texts(reply(1000), true).unwrap_err().contains("App::pages"));
    }

    /// Returns the result's content, its `structuredContent` and the output in its `_meta`.
    fn split(model_reads: ModelReads, is_repeatable: bool, is_own_call: bool) -> Value {
        let audience = Audience { model_reads, is_repeatable, is_own_call, ..READER };
        let result = Reply::new(json!({"a": 1, "b": 2})).text("Two").into_result("t", audience, 1000).unwrap();
        json!([result.text(), result.structured_content, result.meta.unwrap().get(OUTPUT_META)])
    }

    #[test]
    fn the_model_gets_the_text_and_the_fields_that_are_named() {
        let whole = json!({"a": 1, "b": 2});
        let mirrored = "Two\n{\"a\":1,\"b\":2}";
        let one = ModelReads::TextAnd(&["a"]);
        let both = ModelReads::TextAnd(&["a", "b"]);
        assert_eq!(split(ModelReads::Text, true, false), json!(["Two", null, whole]));
        assert_eq!(split(one, true, false), json!(["Two", {"a": 1, "_text": "Two", "_widgetOnly": ["b"]}, whole]));
        assert_eq!(split(both, true, false), json!([mirrored, {"a": 1, "b": 2, "_text": "Two"}, null]));
    }

    #[test]
    fn a_widget_that_cannot_call_again_or_has_done_so_gets_the_output_as_text() {
        let whole = json!({"a": 1, "b": 2});
        let mirrored = "Two\n{\"a\":1,\"b\":2}";
        assert_eq!(split(ModelReads::Text, false, false), json!([mirrored, null, whole]));
        assert_eq!(split(ModelReads::Text, true, true), json!([mirrored, whole, null]));
    }

    #[test]
    fn an_integer_that_javascript_would_round_is_refused() {
        let encode = |number: i64| Reply::new(json!({ "a": [number] })).encode("t", false);
        assert!(encode((1 << 53) - 1).is_ok());
        assert!(encode(-(1 << 53) - 1).unwrap_err().to_string().contains("-9007199254740993"));
    }

    #[test]
    fn a_write_whose_result_cannot_be_sent_says_that_it_has_succeeded() {
        let message = |writes| Reply::new([f64::NAN]).text("Saved.").encode("t", writes).unwrap_err().to_string();
        assert!(
            message(true).starts_with("The call succeeded, so do not repeat it. Only its result is missing.\nSaved.")
        );
        assert!(message(false).starts_with("The result of `t` has NaN"));
    }

    #[test]
    fn the_text_is_not_repeated_where_no_model_would_miss_it() {
        let structured = |has_model, text| {
            let reply = Reply::new(json!({ "a": "One" })).text(text);
            reply.into_result("t", Audience { has_model, ..READER }, 1000).unwrap().structured_content.unwrap()
        };
        assert_eq!(structured(true, "Two"), json!({ "_text": "Two", "a": "One" }));
        assert_eq!(structured(true, "One"), json!({ "a": "One" }));
        assert_eq!(structured(false, "Two"), json!({ "a": "One" }));
    }

    #[test]
    fn an_output_that_denies_unknown_fields_still_fits_its_schema_with_the_text() {
        #[derive(Serialize, schemars::JsonSchema)]
        enum Outcome {
            Saved { id: u32 },
        }
        let mut schema = Some(mcp_widget_protocol::input_schema::<Outcome>());
        READER.narrow(&mut schema).unwrap();
        let reply = Reply::new(Outcome::Saved { id: 1 }).text("Saved.").encode("t", false).unwrap();
        let structured = reply.into_result("t", READER, 1000).unwrap().structured_content.unwrap();
        assert_eq!(structured[TEXT_FIELD], "Saved.");
        assert!(jsonschema::is_valid(&json!(schema), &structured));
    }
}
