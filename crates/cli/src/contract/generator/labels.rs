//! Adds the real member names, serde renames and doc comments to an item that typify has generated.

use anyhow::{bail, ensure};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, Item, ItemEnum, ItemStruct, Token, parse_quote};

use crate::contract::comments::doc_comments;
use crate::contract::names::{Scope, field_name, type_name};
use crate::contract::types::{Body, Definition, Field, Presence, Shape};

/// The function in a contract that decodes `null` as `Some(None)`.
pub const KEEP_NULL: &str = "keep_null";

/// The protocol crate's macro that gives an enum `ALL`, `Display` and `FromStr`.
pub const STRING_ENUM: &str = "string_enum";

pub fn string_conversions(definition: &Definition, item: &Item) -> Option<Item> {
    let (Body::Strings(values), Item::Enum(ItemEnum { ident, variants, .. })) = (&definition.body, item) else {
        return None;
    };
    let name = format_ident!("{STRING_ENUM}");
    let variants = variants.iter().map(|variant| &variant.ident);
    let texts = values.iter().map(|(text, _)| text);
    Some(parse_quote!(#name!(#ident { #(#variants = #texts),* });))
}

pub fn apply(definition: &Definition, item: &mut Item) -> anyhow::Result<()> {
    match (&definition.body, item) {
        (Body::Struct { fields, others }, Item::Struct(item)) => {
            item.attrs = heading(definition, &item.attrs)?;
            ensure!(item.fields.len() == fields.len() + usize::from(others.is_some()), "its fields differ");
            label_fields(fields, item);
        }
        (Body::Strings(values), Item::Enum(item)) => {
            item.attrs = heading(definition, &item.attrs)?;
            label_variants(&values.iter().map(|(value, _)| value.as_str()).collect::<Vec<_>>(), item)?;
            for (variant, (_, description)) in item.variants.iter_mut().zip(values) {
                variant.attrs.splice(..0, doc_comments(description));
            }
        }
        (Body::Union { tag, variants }, Item::Enum(item)) => {
            item.attrs = heading(definition, &item.attrs)?;
            label_variants(&variants.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), item)?;
            let Some(tag) = tag else {
                item.attrs.push(parse_quote!(#[serde(untagged)]));
                return Ok(());
            };
            item.attrs.push(parse_quote!(#[serde(tag = #tag)]));
            for (variant, (_, shape)) in item.variants.iter_mut().zip(variants) {
                if *shape == Shape::Empty {
                    variant.fields = Fields::Unit;
                }
            }
        }
        _ => bail!("it is of another kind"),
    }
    Ok(())
}

/// Returns the doc comment and the derives. `deny_unknown_fields` is dropped, so that a server can add a field without
/// breaking old chats.
fn heading(definition: &Definition, generated: &[Attribute]) -> syn::Result<Vec<Attribute>> {
    let mut attributes = doc_comments(&definition.description);
    for derive in generated.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        let paths = derive.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated)?;
        let mut traits: Vec<_> = paths.iter().filter_map(|path| Some(&path.segments.last()?.ident)).collect();
        traits.sort();
        attributes.push(parse_quote!(#[derive(#(#traits),*)]));
    }
    Ok(attributes)
}

fn label_fields(fields: &[Field], item: &mut ItemStruct) {
    let mut scope = Scope::without(&[]);
    let names = scope.take_all(&fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>(), field_name);
    for ((generated, field), name) in item.fields.iter_mut().zip(fields).zip(names) {
        let mut options = Vec::from_iter(rename(&name, &field.name));
        match field.presence {
            Presence::Required => {}
            Presence::Optional if field.shape == Shape::Null => options.push(quote!(default)),
            Presence::Optional => options.push(quote!(skip_serializing_if = "Option::is_none")),
            Presence::OptionalApartFromNull => {
                options.push(quote!(default, deserialize_with = #KEEP_NULL, skip_serializing_if = "Option::is_none"));
                let nullable = &generated.ty;
                generated.ty = parse_quote!(Option<#nullable>);
            }
        }
        generated.ident = Some(format_ident!("{name}"));
        generated.attrs = doc_comments(field.description.iter().chain(&field.constraints));
        if !options.is_empty() {
            generated.attrs.push(parse_quote!(#[serde(#(#options),*)]));
        }
    }
    if let Some(others) = item.fields.iter_mut().nth(fields.len()) {
        others.ident = Some(format_ident!("{}", scope.take("extra")));
    }
}

fn label_variants(json_names: &[&str], item: &mut ItemEnum) -> anyhow::Result<()> {
    ensure!(item.variants.len() == json_names.len(), "its variants differ");
    let names = Scope::without(&["Self", "ALL"]).take_all(json_names, type_name);
    for ((variant, json_name), name) in item.variants.iter_mut().zip(json_names).zip(names) {
        variant.ident = format_ident!("{name}");
        variant.attrs = Vec::from_iter(rename(&name, json_name).map(|option| parse_quote!(#[serde(#option)])));
    }
    Ok(())
}

fn rename(rust_name: &str, json_name: &str) -> Option<TokenStream> {
    (rust_name != json_name).then(|| quote!(rename = #json_name))
}
