//! Flattens `$ref`, `anyOf`, `oneOf`, `allOf` and lists of types into plain alternatives, of which a value matches one.

use anyhow::{Context, bail, ensure};
use mcp_widget_protocol::JsonObject;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::constraints;
use super::subtypes::{self, Subtype};

pub const MAX_DEPTH: usize = 32;
const MAX_BRANCHES: usize = 2000;

/// Keywords that add fields or items in ways that no Rust type can express.
pub const UNSUPPORTED: &[&str] = &[
    "if",
    "dependentSchemas",
    "dependencies",
    "unevaluatedProperties",
    "unevaluatedItems",
    "$dynamicRef",
    "$recursiveRef",
];
const COMBINING: &[&str] = &["$ref", "anyOf", "oneOf", "allOf"];
const OF_OBJECTS: &[&str] = &["properties", "additionalProperties", "patternProperties"];
const OF_ARRAYS: &[&str] = &["items", "prefixItems"];
const OF_VALUES: &[&str] = &["enum", "const"];

/// The JSON kinds, in the order in which serde must try them. A struct also decodes from an array, and an enum from an
/// object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Boolean,
    Number,
    Array,
    Object,
    String,
}

#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub schema: &'a JsonObject,
    pub kind: Kind,
    pub is_integer: bool,
    pub names: Names<'a>,
    /// Set if the choice is a case of a discriminator, in which case it inherits fields.
    pub subtype: Option<Subtype<'a>>,
}

/// Distinguishes a schema from an equal one elsewhere, and from itself as another case of a discriminator.
pub type ChoiceIdentity = (Kind, usize, Option<[usize; 2]>);

/// The entries of `$defs` through which a choice was reached.
#[derive(Clone, Copy, Default)]
pub struct Names<'a> {
    /// The entry that defines the choice itself.
    pub own: Option<&'a str>,
    /// The first entry that was followed, which may be a union of several choices.
    pub outermost: Option<&'a str>,
}

#[derive(Default)]
pub struct Choices<'a> {
    /// Every choice except `null`, sorted by kind.
    pub list: Vec<Choice<'a>>,
    /// The kind that the schema names first.
    pub first_kind: Option<Kind>,
    pub allows_null: bool,
    pub allows_anything: bool,
    /// The fields that Pydantic names as a union's tag.
    pub discriminators: Vec<&'a str>,
    pub description: Option<&'a str>,
    pub constraints: Vec<String>,
    /// How many schemas were looked at.
    pub visited: usize,
}

impl<'a> Choice<'a> {
    pub fn get(&self, keyword: &str) -> Option<&'a Value> {
        let inherited = || self.parts().into_iter().rev().find_map(|part| part.get(keyword));
        self.schema.get(keyword).or_else(|| OF_OBJECTS.contains(&keyword).then(inherited)?)
    }

    /// Returns the schemas that contribute the choice's fields, with its own last.
    fn parts(&self) -> Vec<&'a JsonObject> {
        self.subtype.and_then(|subtype| subtype.parts().ok()).unwrap_or_else(|| vec![self.schema])
    }

    pub fn text(&self, keyword: &str) -> Option<&'a str> {
        self.get(keyword)?.as_str()
    }

    /// Returns the allowed strings, or `None` if any string is allowed.
    pub fn strings(&self) -> Option<Vec<&'a str>> {
        Some(listed_values(self.schema)?.iter().filter_map(Value::as_str).collect())
    }

    pub fn properties(&self) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        let properties = self.parts().into_iter().filter_map(|part| part.get("properties")?.as_object());
        properties.flatten().map(|(name, schema)| (name.as_str(), schema))
    }

    pub fn required(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.parts().into_iter().filter_map(|part| part.get("required")?.as_array()).flatten().filter_map(Value::as_str)
    }

    pub fn identity(&self) -> ChoiceIdentity {
        (self.kind, std::ptr::from_ref(self.schema).addr(), self.subtype.map(|subtype| subtype.address()))
    }
}

impl<'a> Choices<'a> {
    /// Collects the choices of `schema`. The error says what is not supported.
    pub fn gather(&mut self, schema: &'a Value, root: &'a Value) -> anyhow::Result<()> {
        self.add(schema, root, Names::default(), 0)?;
        self.first_kind = self.list.first().map(|choice| choice.kind);
        self.list.sort_by_key(|choice| choice.kind);
        Ok(())
    }

    fn add(&mut self, value: &'a Value, root: &'a Value, names: Names<'a>, depth: usize) -> anyhow::Result<()> {
        self.visited += 1;
        ensure!(depth < MAX_DEPTH, "it is its own branch, or is over {MAX_DEPTH} references and unions deep");
        ensure!(self.visited <= MAX_BRANCHES, "it has over {MAX_BRANCHES} branches");
        let schema = match value {
            Value::Object(schema) => schema,
            Value::Bool(allows_anything) => {
                self.allows_anything |= allows_anything;
                return Ok(());
            }
            _ => bail!("its schema is not an object"),
        };
        if names.outermost.is_none() && self.description.is_none() {
            self.description = value["description"].as_str();
        }
        // Zod's `never`.
        if value["not"].as_object().is_some_and(JsonObject::is_empty) {
            return Ok(());
        }
        if let Some(keyword) =
            UNSUPPORTED.iter().find(|&&keyword| schema.get(keyword).is_some_and(|rule| rule != false))
        {
            bail!("`{keyword}` is not supported");
        }
        ensure!(!schema.contains_key("$id") || std::ptr::eq(value, root), "`$id` inside a schema is not supported");
        self.constraints.extend(constraints::describe(schema));
        self.discriminators.extend(value["discriminator"]["propertyName"].as_str());
        self.allows_null |= value["nullable"] == true;

        if let Some(subtypes) = subtypes::of(schema, root)? {
            self.visited += subtypes.len();
            ensure!(self.visited <= MAX_BRANCHES, "it has over {MAX_BRANCHES} branches");
            self.list.extend(subtypes.into_iter().map(|subtype| Choice {
                schema: subtype.schema,
                kind: Kind::Object,
                is_integer: false,
                // If the base is also one of its own cases, the enum gets the base's name and the case does not.
                names: Names { own: subtype.name.filter(|_| subtype.name != names.outermost), ..names },
                subtype: Some(subtype),
            }));
            return Ok(());
        }

        // A value must satisfy each of these lists, by matching one of its branches.
        let mut demands = Vec::new();
        let branches_of = |keyword: &str| value[keyword].as_array().map_or(&[][..], Vec::as_slice);
        let all_of = branches_of("allOf").chunks(1);
        for branches in all_of.chain([branches_of("anyOf"), branches_of("oneOf")]) {
            if branches.iter().any(gives_a_type) {
                demands.push(branches);
            } else {
                self.constraints.extend(branches.iter().filter_map(Value::as_object).filter_map(constraints::describe));
            }
        }

        match (schema.get("$ref"), demands.as_slice()) {
            (None, []) => self.add_plain(schema, names),
            (Some(reference), []) if !has_own_contents(schema) => {
                let (target, name) = resolve(reference, root)?;
                self.add(target, root, Names { own: name, outermost: names.outermost.or(name) }, depth + 1)
            }
            (None, [branches]) if !has_own_contents(schema) => {
                let names = Names { own: names.own.filter(|_| branches.len() == 1), ..names };
                branches.iter().try_for_each(|branch| self.add(branch, root, names, depth + 1))
            }
            _ => bail!("an intersection of schemas is not supported"),
        }
    }

    fn add_plain(&mut self, schema: &'a JsonObject, names: Names<'a>) -> anyhow::Result<()> {
        let type_names = match (listed_values(schema), schema.get("type")) {
            (Some(values), _) => values.iter().map(type_of).collect(),
            (None, Some(Value::Array(types))) => types.iter().map(|name| name.as_str().unwrap_or_default()).collect(),
            (None, Some(name)) => vec![name.as_str().unwrap_or_default()],
            (None, None) if has_any(schema, OF_OBJECTS) => vec!["object"],
            (None, None) if has_any(schema, OF_ARRAYS) => vec!["array"],
            (None, None) => {
                self.allows_anything = true;
                Vec::new()
            }
        };
        for type_name in type_names {
            let kind = match type_name {
                "null" => {
                    self.allows_null = true;
                    continue;
                }
                "boolean" => Kind::Boolean,
                "integer" | "number" => Kind::Number,
                "array" => Kind::Array,
                "object" => Kind::Object,
                "string" => Kind::String,
                other => bail!("{other:?} is not a type of JSON Schema"),
            };
            let choice = Choice { schema, kind, is_integer: type_name == "integer", names, subtype: None };
            match self.list.iter_mut().find(|other| other.identity() == choice.identity()) {
                Some(same) => same.is_integer &= choice.is_integer,
                None => self.list.push(choice),
            }
        }
        Ok(())
    }
}

/// The schema that a `$ref` points to, and its name if it has one.
pub fn resolve<'a>(reference: &'a Value, root: &'a Value) -> anyhow::Result<(&'a Value, Option<&'a str>)> {
    let pointer = reference.as_str().and_then(|text| text.strip_prefix('#'));
    let pointer =
        pointer.with_context(|| format!("the `$ref` {reference} leads out of the schema, and is not fetched"))?;
    let target = root.pointer(pointer).or_else(|| root.pointer(&percent_decode_str(pointer).decode_utf8_lossy()));
    let target = target.with_context(|| format!("the `$ref` {reference} leads nowhere"))?;
    let name = pointer.strip_prefix("/$defs/").or(pointer.strip_prefix("/definitions/"));
    // Zod generates names such as `__schema0` for schemas that their author has not named. Those are ignored.
    Ok((target, name.filter(|name| !name.contains('/') && !name.starts_with("__schema"))))
}

fn listed_values(schema: &JsonObject) -> Option<&[Value]> {
    match schema.get("const") {
        Some(value) => Some(std::slice::from_ref(value)),
        None => Some(schema.get("enum")?.as_array()?),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn has_any(schema: &JsonObject, keywords: &[&str]) -> bool {
    keywords.iter().any(|&keyword| schema.contains_key(keyword))
}

/// Returns false for a branch that only adds constraints to the schema around it, such as `{ "pattern": "^a" }`.
fn gives_a_type(branch: &Value) -> bool {
    let keywords = [&["type"], COMBINING, OF_OBJECTS, OF_ARRAYS, OF_VALUES, UNSUPPORTED];
    branch.as_object().is_some_and(|schema| keywords.iter().any(|keywords| has_any(schema, keywords)))
}

/// Whether a schema has fields, items or values of its own. Empty `properties` do not count, because servers add them
/// to a union at the root to satisfy MCP.
fn has_own_contents(schema: &JsonObject) -> bool {
    let keywords = [OF_OBJECTS, OF_ARRAYS, OF_VALUES].concat();
    let mut contents = keywords.iter().filter_map(|&keyword| schema.get(keyword));
    contents.any(|value| !value.is_boolean() && !value.as_object().is_some_and(JsonObject::is_empty))
}
