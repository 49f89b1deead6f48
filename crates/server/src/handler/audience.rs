//! Splits a tool's output between the model and the widget, as its contract says.

use mcp_widget_protocol::{
    JsonObject, ModelReads, TEXT_FIELD, Tool, Value, Visibility, WHOLE_OUTPUT_ARGUMENT, WIDGET_ONLY_FIELD,
};
use serde_json::json;

/// An output up to this size is repeated as text. That costs the model less than a second call costs the widget.
const SMALL_OUTPUT_BYTES: usize = 500;

/// Who gets a tool's result.
#[derive(Clone, Copy)]
pub(crate) struct Audience {
    pub model_reads: ModelReads,
    pub has_widget: bool,
    pub has_model: bool,
    /// Whether the call may have changed something, so that it must not be reported as failed.
    pub writes: bool,
    /// Whether a widget that has lost the output may call the tool again.
    pub is_repeatable: bool,
    /// Whether a widget has made this call, so that the model does not read the result.
    pub is_own_call: bool,
}

/// Where an output goes in a result.
pub(crate) struct Parts {
    pub structured: Option<Value>,
    /// The whole output, for the result's `_meta`.
    pub whole: Option<Value>,
    /// Whether a text block should repeat the output, for hosts that strip the other two.
    pub wants_mirror: bool,
}

impl Audience {
    pub fn of<T: Tool>(has_widget: bool) -> Self {
        let is_repeatable = T::HINTS.read_only && T::VISIBILITY != Visibility::ModelOnly;
        Self {
            model_reads: T::MODEL_READS,
            has_widget,
            has_model: T::VISIBILITY != Visibility::AppOnly,
            writes: !T::HINTS.read_only,
            is_repeatable,
            is_own_call: false,
        }
    }

    /// Removes the SDK's own keys from the arguments, and notes whether they mark the call as a widget's.
    pub fn of_call(self, arguments: &mut JsonObject) -> Self {
        // A model may pass one tool's `structuredContent` on to the next, with the text that this server has added.
        arguments.shift_remove(TEXT_FIELD);
        let is_marked = arguments.shift_remove(WHOLE_OUTPUT_ARGUMENT).is_some();
        Self { is_own_call: is_marked && self.model_reads != ModelReads::Output, ..self }
    }

    /// Narrows the output schema to the schema of `structuredContent`. The error continues "the tool `name`".
    pub fn narrow(self, schema: &mut Option<JsonObject>) -> Result<(), String> {
        let (ModelReads::TextAnd(fields), Some(schema)) = (self.model_reads, schema.as_mut()) else {
            schema.take_if(|_| self.model_reads == ModelReads::Text);
            schema.iter_mut().filter(|_| self.has_model).for_each(allow_text_field);
            return Ok(());
        };
        let mut properties = schema.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
        if let Some(unknown) = fields.iter().find(|field| !properties.contains_key(**field)) {
            let known: Vec<_> = properties.keys().collect();
            return Err(format!("names `{unknown}` in `MODEL_READS`, but the fields of its output are {known:?}."));
        }
        properties.retain(|name, _| fields.contains(&name.as_str()));
        properties.insert(TEXT_FIELD.into(), json!({ "type": "string" }));
        properties.insert(WIDGET_ONLY_FIELD.into(), json!({ "type": "array", "items": { "type": "string" } }));
        schema.retain(|keyword, _| ["$defs", "description", "required", "type"].contains(&keyword.as_str()));
        schema.insert("properties".into(), properties.into());
        if let Some(Value::Array(required)) = schema.get_mut("required") {
            required.retain(|name| fields.iter().any(|field| name == field));
        }
        Ok(())
    }

    /// Splits `output`, whose JSON has `json_length` bytes.
    pub fn split(self, output: Value, json_length: usize, text: Option<&str>) -> Parts {
        let fields = match self.model_reads {
            ModelReads::Text => &[],
            ModelReads::TextAnd(fields) => fields,
            _ => return Parts { structured: Some(output), whole: None, wants_mirror: self.has_widget },
        };
        let is_shared = |name: &str| self.is_own_call || fields.contains(&name);
        let entries = || output.as_object().into_iter().flatten();
        let left_out: Vec<String> = entries().map(|(name, _)| name).filter(|name| !is_shared(name)).cloned().collect();
        let is_partial = !left_out.is_empty();
        let is_cheap = !is_partial && entries().next().is_some() && json_length <= SMALL_OUTPUT_BYTES;
        let wants_mirror = self.is_own_call || (self.has_widget && (is_cheap || !self.is_repeatable));
        if self.model_reads == ModelReads::Text && !self.is_own_call {
            return Parts { structured: None, whole: Some(output), wants_mirror };
        }

        // The output may be large, so it is copied only if it must go in two places.
        let (mut shared, whole) = match output {
            Value::Object(all) if is_partial => {
                let named = all.iter().filter(|(name, _)| is_shared(name));
                (named.map(|(name, value)| (name.clone(), value.clone())).collect(), Some(all.into()))
            }
            Value::Object(all) => (all, None),
            _ => (JsonObject::new(), None),
        };
        if let Some(text) = text.filter(|_| !self.is_own_call) {
            shared.shift_insert(0, TEXT_FIELD.into(), text.into());
        }
        if is_partial {
            shared.insert(WIDGET_ONLY_FIELD.into(), left_out.into());
        }
        Parts { structured: Some(shared.into()), whole, wants_mirror }
    }
}

/// Declares the `_text` field in each part of an output schema that would otherwise reject it.
fn allow_text_field(schema: &mut JsonObject) {
    let restricts = |keyword| schema.get(keyword).is_some_and(|others| *others != true && *others != json!({}));
    if restricts("additionalProperties") || restricts("unevaluatedProperties") {
        schema.entry("properties").or_insert(json!({}))[TEXT_FIELD] = json!({ "type": "string" });
    }
    for keyword in ["oneOf", "anyOf", "allOf"] {
        let branches = schema.get_mut(keyword).and_then(Value::as_array_mut).into_iter().flatten();
        branches.filter_map(Value::as_object_mut).for_each(allow_text_field);
    }
}
