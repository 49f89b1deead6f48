//! Mends arguments whose meaning is plain, though their type is not the schema's. Some clients send every argument as a
//! string, and some every number as a float.

use mcp_widget_protocol::Value;

use crate::limits::decoding_cost;

/// Only a type that refers to itself with no field between is deeper.
const MAX_BRANCH_DEPTH: usize = 8;
const FIRST_INEXACT: f64 = (1u64 << 53) as f64;
/// For the lists and objects that are decoded from strings, which the transport could not count.
const DECODING_BUDGET: usize = 16 << 20;

pub(crate) fn coerce(arguments: &mut Value, schema: &Value) {
    Coercion { root: schema, budget: DECODING_BUDGET }.visit(arguments, &[schema]);
}

struct Coercion<'a> {
    root: &'a Value,
    budget: usize,
}

impl<'a> Coercion<'a> {
    /// `value` may fit any of `schemas`.
    fn visit(&mut self, value: &mut Value, schemas: &[&'a Value]) {
        let mut branches = Vec::new();
        for schema in schemas {
            self.add_branches(schema, MAX_BRANCH_DEPTH, &mut branches);
        }
        if branches.is_empty() {
            return;
        }
        let allows = |kind: &str| branches.iter().any(|branch| has_type(branch, kind));
        if let Some(text) = value.as_str().filter(|_| !allows("string"))
            && let Some(decoded) = self.decode(text)
            && types_of(&decoded).iter().any(|kind| allows(kind))
        {
            *value = decoded;
        }
        match value {
            Value::Number(number) if number.is_f64() && !allows("number") => {
                if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < FIRST_INEXACT)
                {
                    *value = (whole as i64).into();
                }
            }
            Value::Array(items) => {
                for (at, item) in items.iter_mut().enumerate() {
                    let of_item = |branch: &&'a Value| branch["prefixItems"].get(at).or(branch.get("items"));
                    self.visit(item, &branches.iter().filter_map(of_item).collect::<Vec<_>>());
                }
            }
            Value::Object(fields) => {
                for (name, field) in fields {
                    let of_field =
                        |branch: &&'a Value| branch["properties"].get(name).or(branch.get("additionalProperties"));
                    self.visit(field, &branches.iter().filter_map(of_field).collect::<Vec<_>>());
                }
            }
            _ => {}
        }
    }

    fn add_branches(&self, schema: &'a Value, depth: usize, branches: &mut Vec<&'a Value>) {
        let referred = schema["$ref"].as_str().and_then(|pointer| self.root.pointer(pointer.strip_prefix('#')?));
        let listed = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|keyword| schema[keyword].as_array()).flatten();
        let inner: Vec<_> = listed.chain(referred).collect();
        if *schema != false && (inner.is_empty() || schema.get("properties").is_some()) {
            branches.push(schema);
        }
        for branch in inner.into_iter().filter(|_| depth > 0) {
            self.add_branches(branch, depth - 1, branches);
        }
    }

    fn decode(&mut self, text: &str) -> Option<Value> {
        self.budget = self.budget.checked_sub(decoding_cost(text.as_bytes()).ok()?)?;
        serde_json::from_str(text).ok()
    }
}

/// A schema that names no type has all.
fn has_type(schema: &Value, kind: &str) -> bool {
    match &schema["type"] {
        Value::Array(types) => types.iter().any(|other| other == kind),
        Value::String(only) => only == kind,
        _ => true,
    }
}

/// The types that a value may pass for. Validation refuses a number that is not whole.
fn types_of(value: &Value) -> &'static [&'static str] {
    match value {
        Value::Null => &["null"],
        Value::Bool(_) => &["boolean"],
        Value::Number(_) => &["number", "integer"],
        Value::String(_) => &[],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
    }
}

#[cfg(test)]
#[expect(dead_code, reason = "only the schemas of these types are used")]
mod tests {
    use mcp_widget_protocol::input_schema;
    use schemars::JsonSchema;
    use serde_json::json;

    use super::*;

    #[derive(JsonSchema)]
    #[serde(untagged)]
    enum Key {
        Number(u32),
        Name(String),
    }

    #[derive(JsonSchema)]
    struct Tree {
        count: Option<u32>,
        share: f64,
        is_open: bool,
        zip: String,
        key: Key,
        any: Value,
        children: Vec<Tree>,
    }

    fn coerced(mut arguments: Value) -> Value {
        coerce(&mut arguments, &input_schema::<Tree>().into());
        arguments
    }

    #[test]
    fn a_string_is_decoded_only_where_the_schema_takes_no_string() {
        assert_eq!(
            coerced(json!({ "count": "2", "share": "0.5", "is_open": "true", "children": r#"[{"count":"3.0"}]"# })),
            json!({ "count": 2, "share": 0.5, "is_open": true, "children": [{ "count": 3 }] })
        );
        let kept = json!({ "count": "two", "share": "1,5", "is_open": "1", "zip": "123", "key": "7", "any": "7" });
        assert_eq!(coerced(kept.clone()), kept);
    }

    #[test]
    fn a_whole_float_is_an_integer() {
        assert!(coerced(json!({ "count": 2.0 }))["count"].is_u64());
        assert_eq!(coerced(json!({ "count": 2.5 }))["count"], 2.5);
    }
}
