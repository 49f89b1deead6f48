//! Converts a type's schema to the subset of JSON Schema that elicitation forms allow.

use mcp_widget_protocol::{JsonObject, Value};
use serde_json::json;

const KEYWORDS: [&str; 10] =
    ["type", "title", "description", "default", "enum", "oneOf", "minimum", "maximum", "minLength", "maxLength"];
const LIST_KEYWORDS: [&str; 6] = ["type", "title", "description", "default", "minItems", "maxItems"];
const FORMATS: [&str; 4] = ["email", "uri", "date", "date-time"];

/// The error names a field that no form can hold.
pub(super) fn flatten(schema: &Value) -> Result<Value, String> {
    let Some(fields) = schema["properties"].as_object() else { return Err("it is not a struct".into()) };
    let flatten = |(name, schema): (&String, &Value)| match field(schema) {
        Some(field) => Ok((name.clone(), field.into())),
        None => Err(format!("`{name}` is not a string, number, boolean, unit enum or list of a unit enum")),
    };
    let fields = fields.iter().map(flatten).collect::<Result<JsonObject, _>>()?;
    Ok(json!({ "type": "object", "properties": fields, "required": schema.get("required").unwrap_or(&json!([])) }))
}

/// Converts one field. Forms have no `null`, because they omit an optional field instead.
fn field(schema: &Value) -> Option<JsonObject> {
    let mut field = schema.as_object()?.clone();
    if let Some(Value::Array(either)) = field.remove("anyOf") {
        let [inner, null] = &either[..] else { return None };
        field.extend(inner.as_object().filter(|_| null["type"] == "null")?.clone());
    }
    if let Some([kind, _null]) = field.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        field.insert("type".into(), kind.clone());
    }
    if field.get("type").is_some_and(|kind| kind == "array") {
        return multi_select(field);
    }
    if let Some(Value::Array(options)) = field.get_mut("enum") {
        options.retain(Value::is_string);
    }
    if let Some(Value::Array(variants)) = field.get_mut("oneOf") {
        *variants = variants.iter().map(titled).collect::<Option<Vec<_>>>()?.concat();
        field.insert("type".into(), "string".into());
    }
    let is_format = |key: &str, value: &Value| key == "format" && FORMATS.iter().any(|format| value == format);
    field.retain(|key, value| !value.is_null() && (KEYWORDS.contains(&&**key) || is_format(key, value)));
    matches!(field.get("type")?.as_str()?, "string" | "number" | "integer" | "boolean").then_some(field)
}

fn multi_select(mut list: JsonObject) -> Option<JsonObject> {
    let item = field(list.get("items")?).filter(|item| item["type"] == "string")?;
    let items = match item.get("oneOf") {
        Some(options) => json!({ "anyOf": options }),
        None => json!({ "type": "string", "enum": item.get("enum")? }),
    };
    list.retain(|key, value| !value.is_null() && LIST_KEYWORDS.contains(&&**key));
    list.insert("items".into(), items);
    Some(list)
}

/// A variant's doc comment becomes its label.
fn titled(variant: &Value) -> Option<Vec<Value>> {
    let option = |name: &Value| json!({ "const": name, "title": variant.get("description").unwrap_or(name) });
    variant
        .get("const")
        .map(|name| vec![option(name)])
        .or_else(|| Some(variant["enum"].as_array()?.iter().map(option).collect()))
}

#[cfg(test)]
#[expect(dead_code, reason = "only the schemas of these types are used")]
mod tests {
    use mcp_widget_protocol::input_schema;
    use schemars::JsonSchema;

    use super::*;

    #[derive(JsonSchema)]
    enum Meal {
        /// No meat
        Veg,
        Any,
    }

    #[derive(JsonSchema)]
    struct Flat {
        age: Option<u8>,
        meal: Option<Meal>,
        #[schemars(length(max = 2))]
        meals: Option<Vec<Meal>>,
    }

    #[derive(JsonSchema)]
    struct Free {
        words: Vec<String>,
    }

    #[derive(JsonSchema)]
    struct Nested {
        inner: Flat,
    }

    #[test]
    fn options_and_enums_fit_a_form_and_a_nested_struct_is_named() {
        let fields = &flatten(&input_schema::<Flat>().into()).unwrap()["properties"];
        assert_eq!(fields["age"], json!({ "type": "integer", "minimum": 0, "maximum": 255 }));
        let options = json!([{ "const": "Any", "title": "Any" }, { "const": "Veg", "title": "No meat" }]);
        assert_eq!(fields["meal"], json!({ "type": "string", "oneOf": options }));
        assert!(flatten(&input_schema::<Nested>().into()).unwrap_err().starts_with("`inner`"));
        assert_eq!(fields["meals"], json!({ "type": "array", "maxItems": 2, "items": { "anyOf": options } }));
        assert!(flatten(&input_schema::<Free>().into()).unwrap_err().starts_with("`words`"));
    }
}
