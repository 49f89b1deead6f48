//! Applies the host's style variables. A value that is invalid in CSS leaves the SDK's default in place.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, Element};

use super::root;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = CSS)]
    fn supports(property: &str, value: &str) -> bool;
    #[wasm_bindgen(js_name = getComputedStyle)]
    fn computed_style(element: &Element) -> CssStyleDeclaration;
}

/// A part of a variable's name, and the property that the variable is for.
const PROPERTIES: [(&str, &str); 7] = [
    ("--color-", "color"),
    ("--font-weight-", "font-weight"),
    ("-size", "font-size"),
    ("-line-height", "line-height"),
    ("--border-radius-", "border-radius"),
    ("--border-width-", "border-width"),
    ("--shadow-", "box-shadow"),
];

/// The colours whose text is drawn on the background of the same name.
const PAIRED: [&str; 5] = ["inverse", "info", "danger", "success", "warning"];

/// Whether the host has sent only one colour of a pair, which may be unreadable with the default for the other. The MCP
/// Inspector sends white as the inverse text in both themes.
fn lacks_partner(name: &str, variables: &BTreeMap<String, String>) -> bool {
    let sides = ["--color-text-", "--color-background-"];
    let kind = sides.iter().find_map(|side| name.strip_prefix(side)).filter(|kind| PAIRED.contains(kind));
    kind.is_some_and(|kind| sides.iter().any(|side| !variables.contains_key(&[side, kind].concat())))
}

/// Sets the variables on a root that has none of them, and returns the names of all that it has set.
pub(super) fn apply(variables: &BTreeMap<String, String>) -> Vec<String> {
    let computed = computed_style(&root());
    let mut declarations = Vec::new();
    for (name, value) in variables.iter().filter(|(name, _)| name.starts_with("--") && !lacks_partner(name, variables))
    {
        let fallback = computed.get_property_value(name).unwrap_or_default();
        let property = PROPERTIES.iter().find(|(part, _)| name.contains(part));
        if fallback.is_empty() {
            declarations.push((name.clone(), value.clone()));
        } else if value.contains("var(") {
            // VS Code refers to variables of its own, which a theme may leave unset, now or later.
            let own_name = ["--host", &name[1..]].concat();
            declarations.push((name.clone(), ["var(", &own_name, ",", &fallback, ")"].concat()));
            declarations.push((own_name, value.clone()));
        } else if property.is_none_or(|(_, property)| supports(property, value)) {
            declarations.push((name.clone(), value.clone()));
        }
    }
    // All are read before any is set, so that the browser computes the style once.
    let style = root().style();
    for (name, value) in &declarations {
        let _ = style.set_property(name, value);
    }
    declarations.into_iter().map(|(name, _)| name).collect()
}
