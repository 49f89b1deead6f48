use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, ReplaceBoolSchemas};
use schemars::{JsonSchema, Schema};

use crate::nullable::with_single_types;
use crate::{JsonObject, Tool, ToolAnnotations, ToolDefinition, Value};

impl ToolDefinition {
    /// Describes the tool `T`, with schemas in the plain form that every client accepts.
    pub fn of<T: Tool<Input: JsonSchema, Output: JsonSchema>>() -> Self {
        Self {
            name: T::NAME.into(),
            title: T::TITLE.map(Into::into),
            description: Some(T::DESCRIPTION.into()),
            input_schema: with_single_types(input_schema::<T::Input>()),
            output_schema: Some(schema_of::<T::Output>(settings().for_serialize())),
            annotations: Some(ToolAnnotations { title: T::TITLE.map(Into::into), ..T::HINTS.into() }),
            ..Self::default()
        }
    }
}

/// Returns the JSON Schema of the values that decode as `T`.
///
/// Unlike the schema from [`ToolDefinition::of`], it allows `null` for an optional field.
pub fn input_schema<T: JsonSchema>() -> JsonObject {
    schema_of::<T>(settings().for_deserialize())
}

fn settings() -> SchemaSettings {
    // One `true` in place of a schema makes some clients drop every tool of the server.
    let mut no_booleans = ReplaceBoolSchemas::default();
    no_booleans.skip_additional_properties = true;
    SchemaSettings::draft2020_12()
        .with(|settings| {
            settings.meta_schema = None;
            settings.inline_subschemas = true;
        })
        .with_transform(no_booleans)
        .with_transform(RecursiveTransform(drop_number_format))
        .with_transform(RecursiveTransform(put_tag_first))
}

/// A model writes fields in the order of the schema, and the tag of an enum decides what the others are.
fn put_tag_first(schema: &mut Schema) {
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        let mut ordered = Vec::from_iter(std::mem::take(fields));
        ordered.sort_by_key(|(_, field)| field.get("const").is_none());
        fields.extend(ordered);
    }
}

/// Formats such as `uint32` are Rust's own, and validators warn about them.
fn drop_number_format(schema: &mut Schema) {
    let format = schema.get("format").and_then(Value::as_str).unwrap_or_default();
    if ["int", "uint", "float", "double"].iter().any(|number| format.starts_with(number)) {
        schema.remove("format");
    }
}

fn schema_of<T: JsonSchema>(settings: SchemaSettings) -> JsonObject {
    let mut schema = std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object());
    schema.remove("title");
    if ["type", "oneOf", "anyOf", "allOf"].iter().all(|keyword| !schema.contains_key(*keyword)) {
        // The type is a `Value`, whose schema must not look like a struct with no fields.
        schema.insert("additionalProperties".into(), JsonObject::new().into());
    }
    // Enums and `Value` leave the type open, but MCP wants an object at the root.
    schema.entry("type").or_insert("object".into());
    if schema["type"] == "object" {
        schema.entry("properties").or_insert(JsonObject::new().into());
    }
    schema
}
