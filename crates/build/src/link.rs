//! Stage 3: ties the module to its glue under short import names, so that unused glue can be dropped.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use serde_json::json;
use walrus::Module;
use wasmparser::{Parser, Payload};

use crate::bindgen::{GLUE, SET_EXPORTS, START};
use crate::error::{Error, Result};
use crate::esbuild;

/// The one module from which a linked widget imports.
const NAMESPACE: &str = "w";

/// Where each renamed import came from: its JavaScript module, and its name there.
pub(crate) struct Origins(BTreeMap<String, (String, String)>);

pub(crate) fn shorten_imports(package: &str, wasm: &[u8]) -> Result<(Vec<u8>, Origins)> {
    let parsed = walrus::ModuleConfig::new().generate_producers_section(false).parse(wasm);
    let mut module = parsed.map_err(Error::from_tool("walrus"))?;
    if module.exports.get_func(START).is_err() {
        return Err(Error::Unsupported(format!(
            "nothing starts the widget `{package}`. Add `mcp_widget_leptos::widget!(YourComponent);` to its lib.rs, \
             or mark a function `#[wasm_bindgen(start)]`."
        )));
    }
    drop_unused_streams(&mut module);
    let mut origins = BTreeMap::new();
    for (index, import) in module.imports.iter_mut().enumerate() {
        let short = format!("f{index:x}");
        let source = std::mem::replace(&mut import.module, NAMESPACE.into());
        origins.insert(short.clone(), (source, std::mem::replace(&mut import.name, short)));
    }
    Ok((module.emit_wasm(), Origins(origins)))
}

/// Leptos brings in `wasm-streams`, whose classes are exported, and so kept, though nothing ever makes one.
fn drop_unused_streams(module: &mut Module) {
    let is_of_streams = |name: &str| name.contains("intounderlying");
    if !module.imports.iter().any(|import| is_of_streams(&import.name)) {
        let unused: Vec<_> =
            module.exports.iter().filter(|export| is_of_streams(&export.name)).map(|export| export.id()).collect();
        unused.into_iter().for_each(|export| module.exports.delete(export));
    }
}

fn import_names(wasm: &[u8]) -> wasmparser::Result<Vec<&str>> {
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::ImportSection(section) = payload? {
            return section.into_imports().map(|import| Ok(import?.name)).collect();
        }
    }
    Ok(Vec::new())
}

/// A script that hands the loader the imports that `wasm` still needs, and a way to start it.
pub(crate) fn glue(package: &str, wasm: &[u8], origins: &Origins, scratch: &Path) -> Result<String> {
    let mut source = format!("import {{ {SET_EXPORTS} }} from {};\n", json!(GLUE));
    let names = import_names(wasm).map_err(Error::from_tool("wasmparser"))?;
    for &short in &names {
        let (from, name) = &origins.0[short];
        if from == "env" {
            return Err(Error::Unsupported(format!(
                "the widget `{package}` calls the C function `{name}`, which no browser provides. Remove the \
                 dependency that needs it, or turn on that crate's feature for wasm (often `wasm-bindgen` or `js`)."
            )));
        }
        let _ = writeln!(source, "import {{ {} as {short} }} from {};", json!(name), json!(from));
    }
    let _ = writeln!(source, "McpWidget.imports = {{ {NAMESPACE}: {{ {} }} }};", names.join(", "));
    let _ = writeln!(source, "McpWidget.run = (exports) => {{ {SET_EXPORTS}(exports); exports.{START}(); }};");
    esbuild::bundle_script(package, &source, scratch)
}
