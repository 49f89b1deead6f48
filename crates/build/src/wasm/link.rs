//! Stage 3: links the module to its glue under short import names, so that unused glue can be dropped.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use serde_json::json;
use wasmparser::{Import, Parser, Payload};

use crate::advice::imports::UNRESOLVED;
use crate::error::{Error, Result};
use crate::wasm::bindgen::{GLUE, SET_EXPORTS, START};
use crate::wasm::npm_imports::Glue;
use crate::wasm::streams;

/// The one module from which a linked widget imports.
const NAMESPACE: &str = "w";

/// Where each renamed import came from: its JavaScript module, and its name there.
#[derive(Default)]
pub(crate) struct Origins(BTreeMap<String, (String, String)>);

impl Origins {
    fn of<'a>(&'a self, import: &Import<'a>) -> (&'a str, &'a str) {
        self.0.get(import.name).map_or((import.module, import.name), |(module, name)| (module, name))
    }
}

pub(crate) fn shorten_imports(wasm: &[u8]) -> Result<(Vec<u8>, Origins)> {
    let parsed = walrus::ModuleConfig::new().generate_producers_section(false).parse(wasm);
    let mut module = parsed.map_err(Error::from_tool("walrus"))?;
    streams::drop_if_unused(&mut module);
    let mut origins = BTreeMap::new();
    for (index, import) in module.imports.iter_mut().enumerate() {
        let short = format!("f{index:x}");
        let source = std::mem::replace(&mut import.module, NAMESPACE.into());
        origins.insert(short.clone(), (source, std::mem::replace(&mut import.name, short)));
    }
    Ok((module.emit_wasm(), Origins(origins)))
}

/// Removes the functions that nothing calls and the names of the rest, as `wasm-opt` does in a release.
pub(crate) fn without_unused(wasm: &[u8]) -> Result<Vec<u8>> {
    let parsed = walrus::ModuleConfig::new().generate_producers_section(false).generate_name_section(false).parse(wasm);
    let mut module = parsed.map_err(Error::from_tool("walrus"))?;
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}

/// Returns the module's imports, and whether it exports [`START`].
fn read_interface(wasm: &[u8]) -> wasmparser::Result<(Vec<Import<'_>>, bool)> {
    let mut imports = Vec::new();
    let mut has_start = false;
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => imports = section.into_imports().collect::<wasmparser::Result<_>>()?,
            Payload::ExportSection(section) => has_start = section.into_iter().flatten().any(|it| it.name == START),
            _ => {}
        }
    }
    Ok((imports, has_start))
}

/// Returns the names of the C functions that `wasm` imports.
pub(crate) fn unresolved(wasm: &[u8], origins: &Origins) -> Result<Vec<String>> {
    let (imports, _) = read_interface(wasm).map_err(Error::from_tool("wasmparser"))?;
    let origins = imports.iter().map(|import| origins.of(import));
    Ok(origins.filter(|(from, _)| *from == UNRESOLVED).map(|(_, name)| name.into()).collect())
}

/// A script that hands the loader the imports that `wasm` still needs, and a way to start it.
pub(crate) fn glue(package: &str, wasm: &[u8], origins: &Origins, scratch: &Path) -> Result<Glue> {
    let (imports, has_start) = read_interface(wasm).map_err(Error::from_tool("wasmparser"))?;
    if !has_start {
        return Err(Error::Unsupported(format!(
            "nothing starts the widget `{package}`. Add `mcp_widget_leptos::widget!(YourComponent);` to its lib.rs, \
             or mark a function `#[wasm_bindgen(start)]`."
        )));
    }
    streams::free_glue(&scratch.join(GLUE))?;
    let mut source = format!("import {{ {SET_EXPORTS} }} from {};\n", json!(GLUE));
    let mut fields_by_module = BTreeMap::<_, String>::new();
    for (index, import) in imports.iter().enumerate() {
        let (from, name) = origins.of(import);
        let _ = writeln!(source, "import {{ {} as f{index} }} from {};", json!(name), json!(from));
        let _ = write!(fields_by_module.entry(import.module).or_default(), "{}: f{index}, ", json!(import.name));
    }
    let modules = fields_by_module.iter().map(|(module, fields)| format!("{}: {{ {fields} }}, ", json!(module)));
    let _ = writeln!(source, "McpWidget.imports = {{ {} }};", modules.collect::<String>());
    let _ = writeln!(source, "McpWidget.run = (exports) => {{ {SET_EXPORTS}(exports); exports.{START}(); }};");
    Glue::new(&source, scratch)
}
