//! What hosts and clients refuse in a tool's input schema. The server warns of these faults when it starts, and
//! `cargo mcp-widget check` reports them for any server.

use serde_json::Value;

use crate::JsonObject;

/// The keyword that asks a client to repeat an argument in an HTTP header.
const KEYWORD: &str = "x-mcp-header";
const TYPES: [&str; 3] = ["string", "integer", "boolean"];

/// Keywords that hold a schema, or a list of them.
const SUBSCHEMAS: &[&str] = &[
    "additionalProperties",
    "allOf",
    "anyOf",
    "contains",
    "else",
    "if",
    "items",
    "not",
    "oneOf",
    "prefixItems",
    "propertyNames",
    "then",
    "unevaluatedItems",
    "unevaluatedProperties",
];
/// Keywords that hold schemas by name.
const NAMED_SUBSCHEMAS: &[&str] = &["$defs", "definitions", "dependentSchemas", "patternProperties", "properties"];

/// Returns the `oneOf`, `anyOf` and `allOf` keywords at the schema's root. Claude refuses all of a server's tools if
/// one has such a root (makenotion/notion-mcp-server, issue 341).
pub fn root_choices(input_schema: &Value) -> impl Iterator<Item = &'static str> {
    ["oneOf", "anyOf", "allOf"].into_iter().filter(|&keyword| input_schema.get(keyword).is_some())
}

/// Returns the uses of `x-mcp-header` for which MCP 2026-07-28 tells a client to drop the tool.
pub fn header_faults(input_schema: &Value) -> Vec<HeaderFault> {
    let mut scan = Scan::default();
    scan.visit(input_schema, &[], true);
    scan.faults
}

/// Returns whether the schema may ask a client to repeat an argument in a header.
pub fn mentions_header(input_schema: &JsonObject) -> bool {
    serde_json::json!(input_schema).to_string().contains(KEYWORD)
}

/// A use of `x-mcp-header` that is not allowed.
pub struct HeaderFault {
    /// Where it is in the schema, such as `/properties/region`.
    pub pointer: String,
    /// What is wrong, as the predicate of a sentence about the keyword.
    pub problem: &'static str,
}

#[derive(Default)]
struct Scan {
    /// The header names seen so far, in lower case.
    names: Vec<String>,
    faults: Vec<HeaderFault>,
}

impl Scan {
    /// `is_fixed` means that the path has only `properties` steps, so the argument has one position in every input.
    fn visit(&mut self, schema: &Value, path: &[&str], is_fixed: bool) {
        if let Some(name) = schema.get(KEYWORD)
            && let Err(problem) = self.declare(name, &schema["type"], is_fixed && !path.is_empty())
        {
            self.faults.push(HeaderFault { pointer: format!("/{}", path.join("/")), problem });
        }
        for &keyword in NAMED_SUBSCHEMAS {
            for (name, child) in schema[keyword].as_object().into_iter().flatten() {
                self.visit(child, &[path, &[keyword, name]].concat(), is_fixed && keyword == "properties");
            }
        }
        for &keyword in SUBSCHEMAS {
            let Some(held) = schema.get(keyword) else { continue };
            for child in held.as_array().map_or(std::slice::from_ref(held), Vec::as_slice) {
                self.visit(child, &[path, &[keyword]].concat(), false);
            }
        }
    }

    fn declare(&mut self, name: &Value, kind: &Value, is_property: bool) -> Result<(), &'static str> {
        if !is_property {
            return Err("is not on a property that `properties` alone lead to");
        }
        let name = name.as_str().filter(|name| is_header_name(name)).ok_or("is not a header's name")?;
        if !TYPES.iter().any(|allowed| kind == allowed) {
            return Err("is not on a string, an integer or a boolean");
        }
        let name = name.to_ascii_lowercase();
        if self.names.contains(&name) {
            return Err("repeats the name of another");
        }
        self.names.push(name);
        Ok(())
    }
}

fn is_header_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn faults(schema: &Value) -> Vec<String> {
        header_faults(schema).iter().map(|fault| format!("`{}` {}", fault.pointer, fault.problem)).collect()
    }

    #[test]
    fn a_choice_is_refused_only_at_the_root() {
        let schema = json!({ "oneOf": [], "properties": { "kind": { "anyOf": [] } } });
        assert_eq!(Vec::from_iter(root_choices(&schema)), ["oneOf"]);
    }

    fn marked(kind: impl Into<Value>, name: impl Into<Value>) -> Value {
        json!({ "type": kind.into(), KEYWORD: name.into() })
    }

    #[test]
    fn primitive_properties_may_be_marked_at_any_depth() {
        let inner = json!({ "properties": { "id": marked("integer", "Id"), "dry": marked("boolean", "Dry-Run") } });
        let schema = json!({ "properties": { "region": marked("string", "Region"), "inner": inner } });
        assert_eq!(faults(&schema), [""; 0]);
    }

    #[test]
    fn a_property_or_an_example_may_have_the_keyword_as_its_name() {
        let schema = json!({ "properties": { KEYWORD: { "type": "object", "examples": [{ KEYWORD: 1 }] } } });
        assert_eq!(faults(&schema), [""; 0]);
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        for (property, expected) in [
            (marked("string", "Two words"), "`/properties/b` is not a header's name"),
            (marked("string", ""), "`/properties/b` is not a header's name"),
            (marked("string", true), "`/properties/b` is not a header's name"),
            (marked("number", "B"), "`/properties/b` is not on a string"),
            (marked(["string", "null"], "B"), "`/properties/b` is not on a string"),
            (marked("string", "REGION"), "`/properties/b` repeats"),
            (json!({ "items": marked("string", "B") }), "`/properties/b/items` is not on a property"),
            (json!({ "anyOf": [marked("string", "B")] }), "`/properties/b/anyOf` is not on a property"),
            (json!({ "$defs": { "c": marked("string", "B") } }), "`/properties/b/$defs/c` is not on a property"),
        ] {
            let found = faults(&json!({ "properties": { "a": marked("string", "Region"), "b": property } }));
            assert!(matches!(&found[..], [fault] if fault.contains(expected)), "{found:?} lacks {expected}");
        }
        assert_eq!(faults(&marked("string", "Root")).len(), 1);
    }
}
