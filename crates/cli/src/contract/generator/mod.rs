//! Generates the contract's structs and enums with typify.
//!
//! typify reads only draft 7, panics or guesses on many valid schemas, and requires more crates for formats and
//! patterns. It therefore gets plain schemas with numbered names, and `labels` puts the real names into its output.

mod labels;
mod plain_schema;

use std::collections::HashMap;

use anyhow::Context;
use serde_json::{from_value, json};
use syn::visit_mut::{self, VisitMut};
use syn::{Item, Type, parse_quote};
use typify::{TypeSpace, TypeSpacePatch, TypeSpaceSettings};

pub use self::labels::{KEEP_NULL, STRING_ENUM};
use super::types::{Definition, Shape};

pub struct Generated {
    /// A struct or enum for each definition, in their order. An enum of strings is followed by its conversions.
    pub items: Vec<Item>,
    /// The Rust type of each root.
    pub roots: Vec<Type>,
}

/// `names` has the Rust name of each of `definitions`.
pub fn generate(definitions: &[Definition], names: &[String], roots: &[Shape]) -> anyhow::Result<Generated> {
    let mut settings = TypeSpaceSettings::default();
    settings.with_derive("PartialEq".into()).with_map_type("::std::collections::BTreeMap");
    let mut schemas = Vec::new();
    // typify tells the branches of a union apart by these schemas.
    for (name, schema) in [(plain_schema::EMPTY, json!({})), (plain_schema::DECIMAL, json!({ "type": "string" }))] {
        settings.with_replacement(name, name, std::iter::empty());
        schemas.push((name.to_owned(), from_value(schema)?));
    }
    for (index, (definition, name)) in definitions.iter().zip(names).enumerate() {
        settings.with_patch(plain_schema::key(index), TypeSpacePatch::default().with_rename(name));
        schemas.push((plain_schema::key(index), from_value(plain_schema::of_body(&definition.body))?));
    }
    let mut space = TypeSpace::new(&settings);
    space.add_ref_types(schemas)?;

    let mut generated = Generated { items: Vec::new(), roots: Vec::new() };
    for root in roots {
        let id = space.add_type(&from_value(plain_schema::of_shape(root))?)?;
        let mut rust_type = syn::parse2(space.get_type(&id)?.ident())?;
        ShortPaths.visit_type_mut(&mut rust_type);
        generated.roots.push(rust_type);
    }

    // typify's conversion impls are left out, because they would use the numbered names.
    let mut items = HashMap::new();
    for item in syn::parse2::<syn::File>(space.to_stream())?.items {
        if let Item::Struct(syn::ItemStruct { ident, .. }) | Item::Enum(syn::ItemEnum { ident, .. }) = &item {
            items.insert(ident.to_string(), item);
        }
    }
    for (definition, name) in definitions.iter().zip(names) {
        let mut item = items.remove(name).with_context(|| format!("typify has not written `{name}`"))?;
        ShortPaths.visit_item_mut(&mut item);
        labels::apply(definition, &mut item).with_context(|| format!("typify has written another `{name}`"))?;
        let conversions = labels::string_conversions(definition, &item);
        generated.items.push(item);
        generated.items.extend(conversions);
    }
    Ok(generated)
}

/// Turns `::std::vec::Vec` into `Vec`, and serde_json's types into the names under which the protocol crate has them.
struct ShortPaths;

impl VisitMut for ShortPaths {
    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if let (Some(_), Some(last)) = (path.leading_colon, path.segments.last()) {
            *path = if last.ident == "Map" { parse_quote!(JsonObject) } else { last.clone().into() };
        }
        visit_mut::visit_path_mut(self, path);
    }
}
