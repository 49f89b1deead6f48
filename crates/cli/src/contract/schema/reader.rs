//! Turns one schema into shapes and definitions.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::choices::{Choice, ChoiceIdentity, Choices, Kind, MAX_DEPTH};
use super::decimal::{is_marked_decimal, is_number_or_string};
use super::location::Location;
use super::tag::{self, Tag};
use crate::contract::names::type_name;
use crate::contract::types::{Body, Definition, Field, Presence, Shape, Types};

/// Limits the work, because references can expand a small schema without bound.
const MAX_VISITS: usize = 200_000;
const MAX_TYPES: usize = 10_000;
/// The standard library implements `Debug` only for tuples up to this length.
const MAX_TUPLE_ITEMS: usize = 12;

static ANYTHING: Value = Value::Bool(true);

/// The types and warnings that have been collected from the schemas of all tools.
pub struct Findings {
    pub types: Types,
    pub warnings: Vec<String>,
    visits: usize,
    finds_decimals: bool,
}

impl Findings {
    pub fn new(finds_decimals: bool) -> Self {
        Self { types: Types::default(), warnings: Vec::new(), visits: 0, finds_decimals }
    }

    pub fn warn(&mut self, tool: &str, path: &str, reason: &str) {
        self.warnings.push(format!("`{}`: `{path}` is untyped JSON: {reason}", tool.escape_debug()));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Output,
}

/// A definition that has an index, but whose body is not read yet. This lets a type refer to itself.
enum PendingDefinition<'a> {
    Struct { object: Choice<'a>, tag: Option<&'a str> },
    Strings(Vec<Choice<'a>>),
    Tagged(Tag<'a>),
    Untagged { choices: Vec<Choice<'a>>, discriminators: Vec<&'a str> },
}

/// Identifies a definition by its schemas, and by the tag field that its enum holds instead of it.
type Identity<'a> = (Vec<ChoiceIdentity>, Option<&'a str>);

pub struct Reader<'a> {
    root: &'a Value,
    side: Side,
    tool: &'a str,
    findings: &'a mut Findings,
    indexes: HashMap<Identity<'a>, usize>,
    unread: VecDeque<(usize, PendingDefinition<'a>, Location)>,
    /// The lists and maps that are being read, outermost first.
    containers: Vec<&'a Value>,
    /// The constraints of the field that is being read.
    constraints: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Value, side: Side, tool: &'a str, findings: &'a mut Findings) -> Self {
        let (indexes, unread, containers, constraints) = Default::default();
        Self { root, side, tool, findings, indexes, unread, containers, constraints }
    }

    pub fn read(self, location: &Location) -> Result<Shape> {
        let root = self.root;
        self.read_part(root, location)
    }

    /// Reads one field of the root, whose own type says whether it may be null.
    pub fn read_field(self, name: &str, location: &Location) -> Result<Shape> {
        let field = self.root["properties"].get(name).unwrap_or(&ANYTHING);
        Ok(match self.read_part(field, location)? {
            Shape::Nullable(shape) => *shape,
            shape => shape,
        })
    }

    fn read_part(mut self, schema: &'a Value, location: &Location) -> Result<Shape> {
        let (shape, _) = self.shape(schema, location)?;
        while let Some((index, unread, location)) = self.unread.pop_front() {
            self.findings.types.definitions[index].body = self.body(unread, &location)?;
        }
        Ok(shape)
    }

    /// Returns the schema's shape and its description.
    fn shape(&mut self, schema: &'a Value, location: &Location) -> Result<(Shape, Option<&'a str>)> {
        let mut choices = Choices::default();
        let outcome = choices.gather(schema, self.root);
        self.findings.visits += choices.visited;
        ensure!(self.findings.visits <= MAX_VISITS, "the schemas have over {MAX_VISITS} parts, which is the limit");
        let label = if self.containers.is_empty() { "Schema" } else { "Schema of its items" };
        self.constraints.extend(choices.constraints.iter().map(|constraint| format!("{label}: {constraint}.")));

        let shape = match outcome {
            Err(reason) => self.untyped(location, &reason.to_string()),
            Ok(()) if choices.allows_anything => Shape::Any,
            Ok(()) if choices.list.is_empty() && choices.allows_null => Shape::Null,
            Ok(()) if choices.list.is_empty() => self.untyped(location, "its schema allows no value"),
            Ok(()) => {
                let is_decimal =
                    is_marked_decimal(&choices.list) || (self.findings.finds_decimals && is_number_or_string(&choices));
                let shape = if is_decimal {
                    Shape::Decimal
                } else {
                    self.union(&choices.list, &choices.discriminators, location)?
                };
                if choices.allows_null { Shape::Nullable(shape.into()) } else { shape }
            }
        };
        Ok((shape, choices.description))
    }

    fn untyped(&mut self, location: &Location, reason: &str) -> Shape {
        self.findings.warn(self.tool, &location.path, reason);
        Shape::Any
    }

    fn union(&mut self, choices: &[Choice<'a>], discriminators: &[&'a str], location: &Location) -> Result<Shape> {
        let kind = choices[0].kind;
        if choices.iter().any(|choice| choice.kind != kind) {
            let unread = PendingDefinition::Untagged { choices: choices.into(), discriminators: discriminators.into() };
            return self.define(choices, unread, location);
        }
        match (kind, choices) {
            (Kind::Boolean, _) => Ok(Shape::Boolean),
            (Kind::Number, _) => Ok(number(choices)),
            (Kind::String, _) if choices.iter().any(|choice| choice.strings().is_none()) => Ok(Shape::String),
            (Kind::String, _) => self.define(choices, PendingDefinition::Strings(choices.into()), location),
            (Kind::Array, [array]) => self.array(*array, location),
            (Kind::Array, _) => Ok(Shape::List(self.untyped(location, "it is a union of several arrays").into())),
            (Kind::Object, [object]) => self.object(*object, None, location),
            (Kind::Object, _) => match tag::find(choices, discriminators, self.root) {
                Some(tag) => self.define(choices, PendingDefinition::Tagged(tag), location),
                None => {
                    let reason = "no required field with a constant string tells the objects of its union apart";
                    Ok(Shape::Map(self.untyped(location, reason).into()))
                }
            },
        }
    }

    fn array(&mut self, array: Choice<'a>, location: &Location) -> Result<Shape> {
        // Draft 7 uses other keywords for a tuple.
        let (positions, rest) = match (array.get("prefixItems"), array.get("items")) {
            (Some(Value::Array(positions)), rest) => (positions, rest),
            (_, Some(Value::Array(positions))) => (positions, array.get("additionalItems")),
            (_, items) => return Ok(Shape::List(self.contained(items.unwrap_or(&ANYTHING), &location.item())?.into())),
        };
        let is_length = |keyword| array.get(keyword).is_some_and(|length| *length == positions.len());
        let is_fixed = is_length("minItems") && (is_length("maxItems") || rest.is_some_and(|rest| rest == false));
        if !is_fixed || !(1..=MAX_TUPLE_ITEMS).contains(&positions.len()) {
            let reason = format!("a tuple needs a fixed length, of 1 to {MAX_TUPLE_ITEMS}");
            return Ok(Shape::List(self.untyped(location, &reason).into()));
        }
        let items = positions.iter().enumerate().map(|(index, item)| self.contained(item, &location.position(index)));
        Ok(Shape::Tuple(items.collect::<Result<_>>()?))
    }

    fn object(&mut self, object: Choice<'a>, tag: Option<&'a str>, location: &Location) -> Result<Shape> {
        let others = object.get("additionalProperties");
        let is_closed = others.is_some_and(|others| others == false);
        let has_fields = object.properties().chain(undescribed(object)).any(|(name, _)| Some(name) != tag);

        if let Some(patterns) = object.get("patternProperties").and_then(Value::as_object) {
            let values = match patterns.values().next() {
                Some(values) if patterns.len() == 1 && !has_fields && (others.is_none() || is_closed) => {
                    self.contained(values, &location.entry())?
                }
                _ => {
                    self.untyped(location, "`patternProperties` is supported only with one pattern and no other fields")
                }
            };
            return Ok(Shape::Map(values.into()));
        }
        if has_fields {
            return self.define(&[object], PendingDefinition::Struct { object, tag }, location);
        }
        // The official SDKs describe a tool without arguments as an object with empty `properties`.
        let is_root = self.root.as_object().is_some_and(|root| std::ptr::eq(root, object.schema));
        let is_no_arguments = is_root && self.side == Side::Input && object.get("properties").is_some();
        if is_closed || others.is_none() && (is_no_arguments || tag.is_some()) {
            return Ok(Shape::Empty);
        }
        let value = self.contained(others.unwrap_or(&ANYTHING), &location.entry())?.into();
        Ok(match object.get("propertyNames").filter(|names| self.is_string_enum(names)) {
            Some(names) => Shape::KeyedMap { key: self.contained(names, &location.key())?.into(), value },
            None => Shape::Map(value),
        })
    }

    fn is_string_enum(&self, schema: &'a Value) -> bool {
        let mut choices = Choices::default();
        let is_listed = |choice: &Choice| choice.kind == Kind::String && choice.strings().is_some();
        choices.gather(schema, self.root).is_ok()
            && !(choices.allows_anything || choices.allows_null || choices.list.is_empty())
            && choices.list.iter().all(is_listed)
    }

    /// The shape of what a list, tuple or map holds.
    fn contained(&mut self, schema: &'a Value, location: &Location) -> Result<Shape> {
        if self.containers.len() == MAX_DEPTH || self.containers.iter().any(|outer| std::ptr::eq(*outer, schema)) {
            let reason = format!("it is a list or map of itself, or is over {MAX_DEPTH} of those deep");
            return Ok(self.untyped(location, &reason));
        }
        self.containers.push(schema);
        let (shape, _) = self.shape(schema, location)?;
        self.containers.pop();
        Ok(shape)
    }

    fn define(&mut self, choices: &[Choice<'a>], unread: PendingDefinition<'a>, location: &Location) -> Result<Shape> {
        let tag = if let PendingDefinition::Struct { tag, .. } = unread { tag } else { None };
        let identity = (choices.iter().map(Choice::identity).collect(), tag);
        if let Some(&index) = self.indexes.get(&identity) {
            return Ok(Shape::Defined(index));
        }
        let definitions = &mut self.findings.types.definitions;
        let index = definitions.len();
        ensure!(index < MAX_TYPES, "the schemas have over {MAX_TYPES} structs and enums, which is the limit");
        let name = type_name(given_name(choices).unwrap_or(&location.type_name));
        let description = if let [only] = choices { only.text("description").map(Into::into) } else { None };
        definitions.push(Definition { name: name.clone(), description, body: Body::Strings(Vec::new()) });
        self.indexes.insert(identity, index);
        self.unread.push_back((index, unread, Location { path: location.path.clone(), type_name: name }));
        Ok(Shape::Defined(index))
    }

    fn body(&mut self, unread: PendingDefinition<'a>, location: &Location) -> Result<Body> {
        let mut variants = Vec::new();
        match unread {
            PendingDefinition::Struct { object, tag } => self.structure(object, tag, location),
            PendingDefinition::Strings(choices) => Ok(strings(&choices)),
            PendingDefinition::Tagged(Tag { field, cases }) => {
                for (value, object) in cases {
                    variants.push((value.into(), self.object(object, Some(field), &location.variant(value))?));
                }
                Ok(Body::Union { tag: Some(field.into()), variants })
            }
            PendingDefinition::Untagged { choices, discriminators } => {
                for of_one_kind in choices.chunk_by(|one, other| one.kind == other.kind) {
                    let name = format!("{:?}", of_one_kind[0].kind);
                    let shape = self.union(of_one_kind, &discriminators, &location.variant(&name))?;
                    variants.push((name, shape));
                }
                Ok(Body::Union { tag: None, variants })
            }
        }
    }

    fn structure(&mut self, object: Choice<'a>, tag: Option<&str>, location: &Location) -> Result<Body> {
        let required: HashSet<_> = object.required().collect();
        let schemas: BTreeMap<_, _> = undescribed(object).chain(object.properties()).collect();
        let mut fields = Vec::new();
        for (name, schema) in schemas.into_iter().filter(|(name, _)| Some(*name) != tag) {
            self.constraints.clear();
            let (shape, description) = self.shape(schema, &location.field(name))?;
            let presence = if required.contains(name) { Presence::Required } else { self.optional(schema, &shape) };
            let constraints = std::mem::take(&mut self.constraints);
            fields.push(Field {
                name: name.into(),
                shape,
                presence,
                description: description.map(Into::into),
                constraints,
            });
        }
        let others = object.get("additionalProperties").filter(|others| **others != false);
        let others = others.map(|others| self.contained(others, &location.entry())).transpose()?;
        Ok(Body::Struct { fields, others })
    }

    fn optional(&self, schema: &Value, shape: &Shape) -> Presence {
        let null_differs = match schema.get("default") {
            Some(default) => !default.is_null(),
            // In an update, an absent field may mean "leave unchanged", and `null` may mean "clear".
            None => self.side == Side::Input,
        };
        if null_differs && matches!(shape, Shape::Nullable(_)) {
            Presence::OptionalApartFromNull
        } else {
            Presence::Optional
        }
    }
}

/// The fields that are required and have no schema of their own. A record, with no `properties`, has no fields.
fn undescribed<'a>(object: Choice<'a>) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let schema = object.get("additionalProperties").unwrap_or(&ANYTHING);
    let known: HashSet<_> = object.properties().map(|(name, _)| name).collect();
    let is_record = object.get("properties").is_none();
    let is_undescribed = move |name: &&str| !is_record && !known.contains(name);
    object.required().filter(is_undescribed).map(move |name| (name, schema))
}

fn number(choices: &[Choice]) -> Shape {
    let is_unsigned = |choice: &Choice| {
        let mut bounds =
            ["minimum", "exclusiveMinimum"].into_iter().filter_map(|keyword| choice.get(keyword)?.as_f64());
        bounds.any(|bound| bound >= 0.0)
    };
    if !choices.iter().all(|choice| choice.is_integer) {
        Shape::Float
    } else if choices.iter().all(is_unsigned) {
        Shape::Unsigned
    } else {
        Shape::Integer
    }
}

fn strings(choices: &[Choice]) -> Body {
    let mut seen = HashSet::new();
    let mut values = Vec::new();
    for choice in choices {
        let strings = choice.strings().unwrap_or_default();
        // A description belongs to a value only if its choice has just that value. Otherwise it describes the enum.
        let description = choice.text("description").filter(|_| choices.len() > 1 && strings.len() == 1);
        let unseen = strings.into_iter().filter(|value| seen.insert(*value));
        values.extend(unseen.map(|value| (value.into(), description.map(Into::into))));
    }
    Body::Strings(values)
}

/// Returns the server's name for the type that `choices` make up.
fn given_name<'a>(choices: &[Choice<'a>]) -> Option<&'a str> {
    match choices {
        // Only an object's title is a type name. For any other schema, Pydantic uses the field's name as the title.
        [only] => only.names.own.or(only.text("title").filter(|_| only.kind == Kind::Object)),
        _ => choices[0].names.outermost.filter(|name| choices.iter().all(|other| other.names.outermost == Some(name))),
    }
}
