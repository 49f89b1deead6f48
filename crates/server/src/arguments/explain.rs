//! Explains why a value does not match its schema, field by field. For an enum, a validator only says that no variant
//! matches, so this module picks the variant that the caller meant and reports the errors inside it.

use std::collections::HashMap;
use std::fmt::Write;

use jsonschema::Validator;
use mcp_widget_protocol::messages::{ARGUMENT_MISSING, ARGUMENT_OF_WRONG_TYPE, fill};
use mcp_widget_protocol::{FieldError, JsonObject, Value};

use super::UnknownFields;
use super::expected::{expected, names};
use super::shape::{Shape, prefer, shapes_of};

const MAX_PROBLEMS: usize = 10;
const MAX_KEY_CHARACTERS: usize = 100;
/// The keywords that concern a value itself, and not what is inside it.
const BOUNDS: [&str; 13] = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
];

/// Returns the problems in `value`. If the validator has accepted it (`is_valid`), only unknown fields are reported.
pub(super) fn problems(value: &Value, schema: &Value, is_valid: bool, unknown: UnknownFields) -> Vec<FieldError> {
    let mut search =
        Search { root: schema, is_valid, unknown, path: Vec::new(), problems: Vec::new(), bounds: HashMap::new() };
    search.visit(value, shapes_of(schema, [schema]));
    search.problems
}

enum Step<'a> {
    Field(&'a str),
    Item(usize),
}

struct Search<'a> {
    root: &'a Value,
    is_valid: bool,
    unknown: UnknownFields,
    path: Vec<Step<'a>>,
    problems: Vec<FieldError>,
    /// A cache of the compiled bounds of each subschema that has been visited.
    bounds: HashMap<*const Value, Option<Validator>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, value: &'a Value, mut shapes: Vec<Shape<'a>>) {
        if shapes.is_empty() {
            return;
        }
        if !prefer(&mut shapes, |shape| shape.takes(value)) && !self.is_valid {
            return self.report(None, fill(ARGUMENT_OF_WRONG_TYPE, &[&expected(&shapes)]));
        }
        if !self.is_valid {
            let broken: Option<Vec<_>> = shapes.iter().map(|shape| self.broken_bound(shape, value)).collect();
            if let Some(message) = broken.into_iter().flatten().next() {
                self.report(None, message);
            }
        }
        match value {
            Value::Array(items) => {
                for (at, item) in items.iter().enumerate() {
                    self.enter(Step::Item(at), item, shapes.iter().filter_map(|shape| shape.item(at)));
                }
            }
            Value::Object(fields) => self.visit_object(value, fields, shapes),
            _ => {}
        }
    }

    fn visit_object(&mut self, object: &'a Value, fields: &'a JsonObject, mut shapes: Vec<Shape<'a>>) {
        if !prefer(&mut shapes, |shape| shape.wrong_tag(object).is_none()) {
            return self.report_tag(object, &shapes);
        }
        let is_complete = prefer(&mut shapes, |shape| shape.required().all(|name| fields.contains_key(name)));
        if !is_complete {
            let known = |shape: &Shape<'_>| fields.keys().filter(|name| shape.declared_field(name).is_some()).count();
            let most = shapes.iter().map(known).max();
            prefer(&mut shapes, |shape| Some(known(shape)) == most);
        }
        for (name, field) in fields {
            if shapes.iter().any(|shape| shape.field(name).is_some()) {
                self.enter(Step::Field(name), field, shapes.iter().filter_map(|shape| shape.field(name)));
            } else if self.unknown == UnknownFields::Refused || shapes.iter().all(denies_unknown_fields) {
                self.report_unknown(name, &shapes);
            }
        }
        if !is_complete {
            self.report_missing(fields, &shapes);
        }
    }

    fn enter(&mut self, step: Step<'a>, value: &'a Value, schemas: impl Iterator<Item = &'a Value>) {
        let has_fields = value.is_object() || value.is_array();
        if self.problems.len() < MAX_PROBLEMS && (has_fields || !self.is_valid) {
            self.path.push(step);
            self.visit(value, shapes_of(self.root, schemas));
            self.path.pop();
        }
    }

    fn broken_bound(&mut self, shape: &Shape<'a>, value: &Value) -> Option<String> {
        shape.parts.iter().find_map(|&part| {
            let validator = self.bounds.entry(part).or_insert_with(|| compile_bounds(part)).as_ref()?;
            Some(validator.validate(value).err()?.masked_with("this").to_string())
        })
    }

    fn report_tag(&mut self, object: &Value, variants: &[Shape<'a>]) {
        let Some(tag) = variants.iter().find_map(|variant| variant.wrong_tag(object)) else { return };
        let tags = shapes_of(self.root, variants.iter().filter_map(|variant| variant.declared_field(tag)));
        let message = if object.get(tag).is_some() { ARGUMENT_OF_WRONG_TYPE } else { ARGUMENT_MISSING };
        self.report(Some(tag), fill(message, &[&expected(&tags)]));
    }

    fn report_unknown(&mut self, name: &'a str, shapes: &[Shape<'a>]) {
        let advice = match names(shapes.iter().flat_map(Shape::fields).map(|(name, _)| name.as_str())) {
            none if none.is_empty() => "Send no fields here".into(),
            known => format!("The fields are: {known}"),
        };
        self.report(Some(name), format!("there is no such field. {advice}"));
    }

    fn report_missing(&mut self, fields: &JsonObject, shapes: &[Shape<'a>]) {
        let [shape] = shapes else { return self.report(None, fill(ARGUMENT_OF_WRONG_TYPE, &[&expected(shapes)])) };
        for name in shape.required().filter(|&name| !fields.contains_key(name)) {
            let accepted = expected(&shapes_of(self.root, shape.field(name)));
            self.report(Some(name), fill(ARGUMENT_MISSING, &[&accepted]));
        }
    }

    /// Reports a problem of the current value, or of its `field`.
    fn report(&mut self, field: Option<&'a str>, message: String) {
        if self.problems.len() == MAX_PROBLEMS {
            return;
        }
        let mut path = String::new();
        for step in self.path.iter().chain(&field.map(Step::Field)) {
            let separator = if path.is_empty() { "" } else { "." };
            let _ = match step {
                Step::Item(at) => write!(path, "[{at}]"),
                Step::Field(name) => {
                    write!(path, "{separator}{}", crate::util::text::one_line(name, MAX_KEY_CHARACTERS))
                }
            };
        }
        self.problems.push(FieldError::new(path, message));
    }
}

fn denies_unknown_fields(shape: &Shape<'_>) -> bool {
    shape.keyword("additionalProperties").is_some_and(|others| *others == false)
}

fn compile_bounds(schema: &Value) -> Option<Validator> {
    let bounds: JsonObject = BOUNDS.iter().filter_map(|&name| Some((name.into(), schema.get(name)?.clone()))).collect();
    if bounds.is_empty() { None } else { jsonschema::draft202012::new(&bounds.into()).ok() }
}
