//! Inheritance as OpenAPI writes it: a base has a `discriminator`, and each subtype extends the base with `allOf`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use mcp_widget_protocol::JsonObject;
use serde_json::Value;

use super::choices::{UNSUPPORTED, resolve};

const DEFINITIONS: [&str; 2] = ["$defs", "definitions"];
const MAX_PARTS: usize = 64;

/// One case of a discriminator.
#[derive(Clone, Copy)]
pub struct Subtype<'a> {
    /// The discriminator's field, and its value for this subtype.
    pub field: &'a str,
    pub value: &'a str,
    pub schema: &'a JsonObject,
    pub name: Option<&'a str>,
    base: &'a JsonObject,
    root: &'a Value,
}

impl<'a> Subtype<'a> {
    /// Returns the schemas that contribute the subtype's fields, from the base down to its own.
    pub fn parts(&self) -> Result<Vec<&'a JsonObject>> {
        let mut parts = vec![self.base];
        self.add_parts(self.schema, &mut parts, &mut 0)?;
        Ok(parts)
    }

    /// Returns an identity that distinguishes this case from those of other values and other bases.
    pub fn address(&self) -> [usize; 2] {
        [std::ptr::from_ref(self.base).addr(), self.value.as_ptr().addr()]
    }

    fn add_parts(&self, schema: &'a JsonObject, parts: &mut Vec<&'a JsonObject>, visits: &mut usize) -> Result<()> {
        *visits += 1;
        ensure!(*visits <= MAX_PARTS, "it extends itself, or over {MAX_PARTS} schemas");
        if std::ptr::eq(schema, self.base) {
            return Ok(());
        }
        let is_used = |keyword: &&&str| schema.get(**keyword).is_some_and(|rule| rule != false);
        if let Some(keyword) = ["anyOf", "oneOf", "patternProperties"].iter().chain(UNSUPPORTED).find(is_used) {
            bail!("`{keyword}` is not supported in a subtype");
        }
        ensure!(schema.get("type").is_none_or(|name| name == "object"), "it is not an object");
        let referenced = schema.get("$ref").map(|reference| resolve(reference, self.root)).transpose()?;
        for parent in referenced.map(|(target, _)| target).into_iter().chain(list(schema, "allOf")) {
            self.add_parts(parent.as_object().context("it is not an object")?, parts, visits)?;
        }
        parts.push(schema);
        Ok(())
    }
}

/// Returns the subtypes of `base`, or `None` if it has no discriminator, or is a union whose branches already carry
/// their tags.
pub fn of<'a>(base: &'a JsonObject, root: &'a Value) -> Result<Option<Vec<Subtype<'a>>>> {
    let Some(discriminator) = base.get("discriminator") else { return Ok(None) };
    let Some(field) = discriminator["propertyName"].as_str() else { return Ok(None) };
    let branches: Vec<_> = list(base, "oneOf").chain(list(base, "anyOf")).collect();
    let mapping = discriminator["mapping"].as_object().into_iter().flatten();
    let mapped = mapping.map(|(value, reference)| (value.as_str(), resolve_mapped(reference, root)));
    let subtype = |(value, target): (&'a str, Result<Target<'a>>)| {
        let checked = target.and_then(|(schema, name)| {
            let schema = schema.as_object().context("it is not an object")?;
            let subtype = Subtype { field, value, schema, name, base, root };
            subtype.parts().map(|_| subtype)
        });
        checked.map_err(|reason| anyhow::anyhow!("its subtype {value:?} is not understood: {reason}"))
    };

    if branches.is_empty() {
        let cases = with_implicit(mapped.collect(), definitions_extending(base, root));
        // Some generators repeat the discriminator in each subtype.
        if base.get("properties").is_some_and(|fields| fields[field].get("const").is_some()) {
            return Ok(None);
        }
        ensure!(!cases.is_empty(), "the subtypes of its `discriminator` are not in the schema");
        return cases.into_iter().map(subtype).collect::<Result<_>>().map(Some);
    }

    // A server that inlines its references leaves a mapping whose targets no longer exist.
    let listed = branches.iter().map(|branch| resolve(branch.get("$ref")?, root).ok()).collect::<Option<Vec<_>>>();
    let Some(listed) = listed else { return Ok(None) };
    let cases = with_implicit(mapped.filter(|(_, target)| target.is_ok()).collect(), listed.clone());
    let is_listed = |schema: &Value| listed.iter().any(|(branch, _)| std::ptr::eq(*branch, schema));
    let targets = || cases.values().flatten().map(|(schema, _)| *schema);
    let has_unlisted = !targets().all(is_listed);
    let is_complete = listed.iter().all(|(branch, _)| targets().any(|target| std::ptr::eq(*branch, target)));
    if !has_unlisted && (!is_complete || targets().all(|schema| has_own_tag(schema, field))) {
        return Ok(None);
    }
    ensure!(is_complete, "its `discriminator` and its branches name different subtypes");
    match cases.into_iter().map(subtype).collect::<Result<_>>() {
        // A branch may be a union itself, whose own branches have the tags.
        Err(_) if !has_unlisted => Ok(None),
        subtypes => subtypes.map(Some),
    }
}

/// A schema, and its name if it has one.
type Target<'a> = (&'a Value, Option<&'a str>);
/// Each value of the discriminator's field, with its schema.
type Cases<'a> = BTreeMap<&'a str, Result<Target<'a>>>;

/// Adds the subtypes that the mapping leaves out. The discriminator value of each is its own name.
fn with_implicit<'a>(mut cases: Cases<'a>, subtypes: Vec<Target<'a>>) -> Cases<'a> {
    for (schema, name) in subtypes {
        let is_mapped = cases.values().flatten().any(|(mapped, _)| std::ptr::eq(*mapped, schema));
        if let Some(value) = name.filter(|_| !is_mapped) {
            cases.entry(value).or_insert(Ok((schema, name)));
        }
    }
    cases
}

/// The definitions that extend `base`, directly or through others.
fn definitions_extending<'a>(base: &'a JsonObject, root: &'a Value) -> Vec<Target<'a>> {
    let mut family = vec![base];
    let mut found = Vec::new();
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        next += 1;
        let is_parent = |part: &Value| {
            let target = part.get("$ref").and_then(|reference| resolve(reference, root).ok()?.0.as_object());
            target.is_some_and(|target| std::ptr::eq(target, parent))
        };
        for (name, definition) in definitions(root) {
            if let Some(schema) = definition.as_object()
                && list(schema, "allOf").any(is_parent)
                && !family.iter().any(|known| std::ptr::eq(*known, schema))
            {
                family.push(schema);
                found.push((definition, Some(name)));
            }
        }
    }
    found
}

/// Resolves a mapping's target, which may be a bare name. Servers that convert OpenAPI move its schemas to `$defs`
/// without updating the mapping.
fn resolve_mapped<'a>(reference: &'a Value, root: &'a Value) -> Result<Target<'a>> {
    resolve(reference, root).or_else(|error| {
        let wanted = reference.as_str().map(|text| text.trim_start_matches("#/components/schemas/"));
        let found = definitions(root).find(|(name, _)| Some(*name) == wanted);
        found.map(|(name, schema)| (schema, Some(name))).ok_or(error)
    })
}

fn has_own_tag(schema: &Value, field: &str) -> bool {
    ["const", "enum", "$ref"].iter().any(|keyword| schema["properties"][field].get(keyword).is_some())
}

fn definitions(root: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = DEFINITIONS.iter().filter_map(|keyword| root[keyword].as_object()).flatten();
    all.map(|(name, schema)| (name.as_str(), schema))
}

fn list<'a>(schema: &'a JsonObject, keyword: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    schema.get(keyword).and_then(Value::as_array).into_iter().flatten()
}
