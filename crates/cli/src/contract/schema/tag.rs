//! Finds the field that tells the objects of a union apart.

use std::collections::HashSet;

use serde_json::Value;

use super::choices::{Choice, Choices, Kind};

pub struct Tag<'a> {
    pub field: &'a str,
    /// Each value of the field, with the object that has it.
    pub cases: Vec<(&'a str, Choice<'a>)>,
}

/// Finds the tag of a union. `declared` lists the fields that the schema names as discriminators, which Pydantic
/// requires even if they have a default.
pub fn find<'a>(objects: &[Choice<'a>], declared: &[&'a str], root: &'a Value) -> Option<Tag<'a>> {
    let mut required: Vec<_> = objects.first()?.required().collect();
    required.sort_unstable();
    let is_always_required = |field: &&str| objects.iter().all(|object| object.required().any(|name| name == *field));
    let mut candidates = declared.iter().copied().chain(required.into_iter().filter(is_always_required));
    candidates.find_map(|field| Some(Tag { field, cases: cases(objects, field, root)? }))
}

fn cases<'a>(objects: &[Choice<'a>], field: &str, root: &'a Value) -> Option<Vec<(&'a str, Choice<'a>)>> {
    let mut cases = Vec::new();
    let mut seen = HashSet::new();
    for object in objects {
        let values = match object.subtype {
            Some(subtype) if subtype.field == field => vec![subtype.value],
            _ => strings_of(object.get("properties")?.get(field)?, root)?,
        };
        for value in values {
            if !seen.insert(value) {
                return None;
            }
            cases.push((value, *object));
        }
    }
    Some(cases)
}

/// The values of a schema that allows only certain strings.
fn strings_of<'a>(schema: &'a Value, root: &'a Value) -> Option<Vec<&'a str>> {
    let mut choices = Choices::default();
    choices.gather(schema, root).ok()?;
    let has_others = choices.list.iter().any(|choice| choice.kind != Kind::String);
    if has_others || choices.allows_null || choices.allows_anything || choices.list.is_empty() {
        return None;
    }
    Some(choices.list.iter().map(Choice::strings).collect::<Option<Vec<_>>>()?.concat())
}
