//! Reads a schema as a list of alternatives, so that `Option`, enums and flattened structs all look alike.

use mcp_widget_protocol::Value;

/// Stops the expansion of a type that refers to itself with no field in between. Other types are not this deep.
const MAX_BRANCH_DEPTH: usize = 8;

/// One form that a value may take, such as one variant of an enum. The value must fit all of its parts.
#[derive(Clone)]
pub(super) struct Shape<'a> {
    pub parts: Vec<&'a Value>,
}

/// Returns the shapes of a value that may match any of `schemas`. References are resolved in `root`.
pub(super) fn shapes_of<'a>(root: &'a Value, schemas: impl IntoIterator<Item = &'a Value>) -> Vec<Shape<'a>> {
    let mut distinct: Vec<&Value> = Vec::new();
    for schema in schemas {
        // Duplicates would multiply at each level of a recursive type.
        if !distinct.iter().any(|other| std::ptr::eq(*other, schema)) {
            distinct.push(schema);
        }
    }
    distinct.into_iter().flat_map(|schema| expand(root, schema, MAX_BRANCH_DEPTH)).collect()
}

fn expand<'a>(root: &'a Value, schema: &'a Value, depth: usize) -> Vec<Shape<'a>> {
    if *schema == false || depth == 0 {
        return Vec::new();
    }
    let inner = |schema| expand(root, schema, depth - 1);
    let referred = schema["$ref"].as_str().and_then(|pointer| root.pointer(pointer.strip_prefix('#')?));
    let all_of = list(&schema["allOf"]).chain(referred).map(inner);
    let any_of = ["anyOf", "oneOf"].into_iter().filter_map(|keyword| schema[keyword].as_array());
    let any_of = any_of.map(|branches| branches.iter().flat_map(inner).collect());

    let mut shapes = vec![Shape { parts: vec![schema] }];
    for choices in all_of.chain(any_of) {
        shapes = shapes.iter().flat_map(|shape| choices.iter().map(|choice| shape.and(choice))).collect();
    }
    shapes
}

/// Keeps the shapes that pass `test`, or all of them if none does. Returns whether any passed.
pub(super) fn prefer<'a>(shapes: &mut Vec<Shape<'a>>, test: impl Fn(&Shape<'a>) -> bool) -> bool {
    let has_passed = shapes.iter().any(&test);
    if has_passed {
        shapes.retain(test);
    }
    has_passed
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl<'a> Shape<'a> {
    fn and(&self, other: &Self) -> Self {
        Self { parts: [self.parts.as_slice(), &other.parts].concat() }
    }

    pub fn keyword(&self, name: &str) -> Option<&'a Value> {
        self.parts.iter().find_map(|part| part.get(name))
    }

    /// Whether the shape allows the JSON type `kind`. A shape with no `type` allows every type.
    pub fn has_type(&self, kind: &str) -> bool {
        self.parts.iter().all(|part| match &part["type"] {
            Value::Array(types) => types.iter().any(|other| other == kind),
            Value::String(only) => only == kind,
            _ => true,
        })
    }

    pub fn takes_type_of(&self, value: &Value) -> bool {
        match value {
            Value::Null => self.has_type("null"),
            Value::Bool(_) => self.has_type("boolean"),
            Value::Number(number) => {
                let is_whole = number.as_f64().is_some_and(|number| number.fract() == 0.0);
                self.has_type("number") || (is_whole && self.has_type("integer"))
            }
            Value::String(_) => self.has_type("string"),
            Value::Array(_) => self.has_type("array"),
            Value::Object(_) => self.has_type("object"),
        }
    }

    /// Returns the allowed values, if the shape lists them with `const` or `enum`.
    pub fn choices(&self) -> Option<&'a [Value]> {
        let only = self.keyword("const").map(std::slice::from_ref);
        only.or_else(|| self.keyword("enum")?.as_array().map(Vec::as_slice))
    }

    /// Whether `value` has an allowed type and is among the shape's choices. Bounds and contents are not checked.
    pub fn takes(&self, value: &Value) -> bool {
        self.takes_type_of(value) && self.choices().is_none_or(|choices| choices.contains(value))
    }

    pub fn fields(&self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        self.parts.iter().filter_map(|part| part["properties"].as_object()).flatten()
    }

    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().flat_map(|part| list(&part["required"])).filter_map(Value::as_str)
    }

    pub fn declared_field(&self, name: &str) -> Option<&'a Value> {
        self.parts.iter().find_map(|part| part["properties"].get(name))
    }

    /// The schema of the value under `name`, or `None` if a struct has no such field.
    pub fn field(&self, name: &str) -> Option<&'a Value> {
        const ANYTHING: &Value = &Value::Bool(true);
        let by_pattern = || self.keyword("patternProperties")?.as_object()?.values().next();
        let other = || self.keyword("additionalProperties").or_else(|| self.keyword("unevaluatedProperties"));
        let of_any_object = || self.keyword("properties").is_none().then_some(ANYTHING);
        let schema = self.declared_field(name).or_else(by_pattern).or_else(other).or_else(of_any_object);
        schema.filter(|schema| **schema != false)
    }

    pub fn item(&self, at: usize) -> Option<&'a Value> {
        self.keyword("prefixItems").and_then(|items| items.get(at)).or_else(|| self.keyword("items"))
    }

    /// Returns the name of this variant's tag field, if that field is missing from `object` or has another value.
    pub fn wrong_tag(&self, object: &Value) -> Option<&'a str> {
        self.required().find(|&name| {
            let tag = self.declared_field(name).and_then(|field| field.get("const"));
            tag.is_some_and(|tag| object.get(name) != Some(tag))
        })
    }
}
