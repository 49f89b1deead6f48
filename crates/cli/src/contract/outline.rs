//! What a contract says, apart from its layout.

use std::collections::BTreeMap;

use anyhow::{Context, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use sha2::{Digest, Sha256};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Ident, ImplItem, Item, ItemImpl, ItemMacro, Lit, LitStr, Meta, Token};

use super::generator::{KEEP_NULL, STRING_ENUM};

/// The parts of a tool or a type by name. Under `""` is the item itself.
pub type Parts = BTreeMap<String, Part>;

#[derive(Default)]
pub struct Outline {
    /// By their names in MCP.
    pub tools: BTreeMap<String, Parts>,
    /// By their names in Rust.
    pub types: BTreeMap<String, Parts>,
}

/// A field, a variant, or an item of `impl Tool`.
pub struct Part {
    /// Its type or value.
    pub code: String,
    /// The identifiers in `code`.
    pub mentions: Vec<String>,
    /// Its attributes and its name in Rust.
    pub declaration: String,
    pub comments: Vec<String>,
}

impl Outline {
    /// Refuses an item of a kind that the command does not write.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let mut outline = Self::default();
        for item in syn::parse_file(text).context("it is not Rust")?.items {
            match item {
                Item::Use(_) => {}
                Item::Fn(function) if function.sig.ident == KEEP_NULL => {}
                Item::Struct(item) => {
                    let mut parts = itself(&item.ident, &item.attrs);
                    for field in &item.fields {
                        let name = field.ident.as_ref().with_context(|| format!("`{}` is a tuple", item.ident))?;
                        parts.insert(json_name(name, &field.attrs), Part::new(name, &field.attrs, &field.ty));
                    }
                    outline.types.insert(item.ident.to_string(), parts);
                }
                Item::Enum(item) => {
                    let mut parts = itself(&item.ident, &item.attrs);
                    for syn::Variant { ident, attrs, fields, .. } in &item.variants {
                        parts.insert(json_name(ident, attrs), Part::new(ident, attrs, fields));
                    }
                    outline.types.insert(item.ident.to_string(), parts);
                }
                Item::Macro(item) if item.mac.path.is_ident(STRING_ENUM) => outline.add_conversions(&item)?,
                Item::Impl(item) => outline.add_tool(&item)?,
                _ => bail!("it has an item that is neither a tool nor a type"),
            }
        }
        Ok(outline)
    }

    /// Changes with any edit of a tool or a type, but not with the layout.
    pub fn checksum(&self) -> String {
        let mut hasher = Sha256::new();
        for (item, parts) in self.tools.iter().chain(&self.types) {
            for (name, Part { code, declaration, comments, .. }) in parts {
                hasher.update(serde_json::json!([item, name, code, declaration, comments]).to_string());
            }
        }
        hex::encode(&hasher.finalize()[..8])
    }

    /// They follow from the variants, which are compared one by one. So only their presence counts.
    fn add_conversions(&mut self, item: &ItemMacro) -> anyhow::Result<()> {
        let name = identifiers(item.mac.tokens.clone()).into_iter().next().unwrap_or_default();
        let parts = self.types.get_mut(&name).with_context(|| format!("it has `{STRING_ENUM}!` for no enum"))?;
        let conversions = Part::new(&format_ident!("{STRING_ENUM}"), &[], TokenStream::new());
        parts.insert(format!("{STRING_ENUM}!"), conversions);
        Ok(())
    }

    fn add_tool(&mut self, item: &ItemImpl) -> anyhow::Result<()> {
        let marker = normalized(item.self_ty.to_token_stream());
        let mut parts = self.types.remove(&marker).unwrap_or_default();
        let mut name = None;
        for member in &item.items {
            let (ident, part) = match member {
                ImplItem::Const(constant) => {
                    if constant.ident == "NAME" {
                        name = string(&constant.expr);
                    }
                    (&constant.ident, Part::new(&constant.ident, &constant.attrs, &constant.expr))
                }
                ImplItem::Type(side) => (&side.ident, Part::new(&side.ident, &side.attrs, &side.ty)),
                _ => bail!("it has a function of `{marker}`"),
            };
            parts.insert(ident.to_string().to_lowercase(), part);
        }
        self.tools.insert(name.with_context(|| format!("it has an `impl` for `{marker}` that is no tool"))?, parts);
        Ok(())
    }
}

impl Part {
    fn new(name: &Ident, attributes: &[Attribute], code: impl ToTokens) -> Self {
        let (comments, others): (Vec<_>, Vec<_>) =
            attributes.iter().partition(|attribute| attribute.path().is_ident("doc"));
        let comments = comments.iter().filter_map(|comment| string(&comment.meta.require_name_value().ok()?.value));
        Self {
            code: normalized(code.to_token_stream()),
            mentions: identifiers(code.to_token_stream()),
            declaration: normalized(quote!(#(#others)* #name)),
            comments: comments.map(|line| line.trim().to_owned()).collect(),
        }
    }
}

fn itself(name: &Ident, attributes: &[Attribute]) -> Parts {
    Parts::from([(String::new(), Part::new(name, attributes, TokenStream::new()))])
}

/// As it stands in a path, and never empty.
fn json_name(rust_name: &Ident, attributes: &[Attribute]) -> String {
    let lists =
        attributes.iter().map(|attribute| attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    let rename = lists.flatten().flatten().find(|option| option.path().is_ident("rename"));
    match rename.and_then(|option| string(&option.require_name_value().ok()?.value)) {
        Some(name) if name.is_empty() => "\"\"".into(),
        Some(name) => name.escape_debug().to_string(),
        None => rust_name.to_string(),
    }
}

fn string(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

pub fn identifiers(code: TokenStream) -> Vec<String> {
    let mut found = Vec::new();
    for token in code {
        match token {
            TokenTree::Ident(name) => found.push(name.to_string()),
            TokenTree::Group(group) => found.extend(identifiers(group.stream())),
            _ => {}
        }
    }
    found
}

/// Code on one line, without the trailing commas and the spelling of strings that a formatter may change.
fn normalized(code: TokenStream) -> String {
    let mut text = String::new();
    for token in code {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                text += &format!("[{}] ", normalized(group.stream()));
            }
            TokenTree::Group(group) => text += &format!("({})", normalized(group.stream())),
            TokenTree::Punct(mark) => match mark.as_char() {
                ',' => text += ", ",
                '=' => text += " = ",
                '>' => text = format!("{}>", text.trim_end_matches(", ")),
                other => text.push(other),
            },
            other => match syn::parse2::<LitStr>(other.to_token_stream()) {
                Ok(literal) => text += &format!("{:?}", literal.value()),
                Err(_) => text += &other.to_string(),
            },
        }
    }
    text.trim_end_matches(", ").into()
}
