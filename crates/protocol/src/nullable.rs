//! Rewrites `"type": ["string", "null"]`, because Gemini rejects a tool whose input schema contains it.

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, json_schema};

use crate::{JsonObject, Value};

/// Removes `null` from optional fields, which callers omit instead. Any other `null` becomes a branch of an `anyOf`.
pub(crate) fn with_single_types(schema: JsonObject) -> JsonObject {
    let mut schema = Schema::from(schema);
    RecursiveTransform(drop_null_from_optional_fields).transform(&mut schema);
    RecursiveTransform(make_null_a_branch).transform(&mut schema);
    std::mem::take(schema.ensure_object())
}

fn drop_null_from_optional_fields(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    for (name, field) in fields {
        if let Some(field) = field.as_object_mut().filter(|_| !required.iter().any(|other| other == name)) {
            drop_null(field);
        }
    }
}

fn make_null_a_branch(schema: &mut Schema) {
    if !schema.get("type").and_then(Value::as_array).is_some_and(|types| types.contains(&"null".into())) {
        return;
    }
    let mut value = std::mem::take(schema.ensure_object());
    let description = value.remove("description");
    drop_null(&mut value);
    *schema = json_schema!({ "anyOf": [value, { "type": "null" }] });
    schema.ensure_object().extend(description.map(|text| ("description".into(), text)));
}

fn drop_null(schema: &mut JsonObject) {
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
    if let Some(Value::Array(options)) = schema.get_mut("enum") {
        options.retain(|option| !option.is_null());
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|kind| kind != "null");
        if let [only] = &types[..] {
            schema["type"] = only.clone();
        }
    }
    if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
        branches.retain(|branch| branch["type"] != "null");
        if let [Value::Object(only)] = &branches[..] {
            let only = only.clone();
            schema.remove("anyOf");
            for (keyword, value) in only {
                schema.entry(keyword).or_insert(value);
            }
        }
    }
}

#[cfg(test)]
#[expect(dead_code, reason = "only the schemas of these types are used")]
mod tests {
    use schemars::JsonSchema;
    use serde_json::json;

    use super::*;

    #[derive(JsonSchema)]
    enum Meal {
        /// No meat
        Veg,
    }

    #[derive(JsonSchema)]
    struct Order {
        note: Option<String>,
        meal: Option<Meal>,
        seats: Vec<Option<bool>>,
    }

    #[test]
    fn no_type_is_a_list() {
        let fields = &with_single_types(crate::input_schema::<Order>())["properties"];
        assert_eq!(fields["note"], json!({ "type": "string" }));
        assert_eq!(fields["meal"]["oneOf"][0]["const"], "Veg");
        assert_eq!(fields["seats"]["items"], json!({ "anyOf": [{ "type": "boolean" }, { "type": "null" }] }));
    }
}
