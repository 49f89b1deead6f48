//! Stage 5: the JavaScript engine, which runs the module in hosts that forbid WebAssembly.

use std::path::Path;

use serde::{Deserialize, Serialize};
use wasm_encoder::{Module, RawSection, SectionId};
use wasmparser::Parser;

use crate::error::{Error, Result};
use crate::system::cache::memoize;
use crate::system::files;
use crate::system::process;
use crate::tools::esbuild;

macro_rules! sources {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../js/engine/", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = sources![
    "boundary.js",
    "decoder.js",
    "division.js",
    "engine.js",
    "floats.js",
    "integers.js",
    "interpreter.js",
    "memory.js",
    "module.js",
    "nans.js",
    "opcodes.js",
    "operations.js",
    "prime.js",
    "reader.js",
    "stack.js",
    "steps.js",
    "values.js",
    "translator/blocks.js",
    "translator/expressions.js",
    "translator/linker.js",
    "translator/lower-floats.js",
    "translator/lower-i32.js",
    "translator/lower-i64.js",
    "translator/lower-memory.js",
    "translator/lowering.js",
    "translator/operands.js",
    "translator/outliner.js",
    "translator/translator.js",
    "translator/value.js",
];

fn write_sources(scratch: &Path) -> Result<()> {
    let folder = scratch.join("engine");
    files::write(&folder.join("package.json"), include_str!("../../js/package.json"))?;
    SOURCES.iter().try_for_each(|(name, source)| files::write(&folder.join(name), source))
}

/// A script that hands the engine to the loader. It is the same for every widget.
pub(crate) fn script(package: &str, scratch: &Path) -> Result<String> {
    memoize(&scratch.join("engine.cache"), &[], || {
        write_sources(scratch)?;
        let entry = r#"import { instantiate } from "./engine/engine.js"; McpWidget.instantiate = instantiate;"#;
        esbuild::bundle_script(package, entry, scratch)
    })
}

/// Returns the engine's script for a draft, which tracks calls so that a panic can name its Rust functions.
pub(crate) fn tracing_script(package: &str, scratch: &Path) -> Result<String> {
    memoize(&scratch.join("engine.cache"), &[], || {
        write_sources(scratch)?;
        esbuild::bundle_script(package, include_str!("../../js/draft-engine.js"), scratch)
    })
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Translation {
    pub script: String,
    /// False if a function is left to the interpreter, which needs the module's code.
    pub is_complete: bool,
}

/// Translates `wasm` to JavaScript ahead of time, for a page in which the engine may not add scripts.
pub(crate) fn translation(package: &str, wasm: &[u8], scratch: &Path) -> Result<Translation> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Printed {
        expression: String,
        is_complete: bool,
    }

    let program = scratch.join("translate.mjs");
    let module = scratch.join("translate-input.wasm");
    write_sources(scratch)?;
    files::write(&program, include_str!("../../js/translate.mjs"))?;
    files::write(&module, wasm)?;
    let printed = process::run("the translator", process::node(&program).arg(module))?;
    let Printed { expression, is_complete } =
        serde_json::from_str(&printed).map_err(Error::from_tool("the translator"))?;
    let script = esbuild::bundle_script(package, &format!("McpWidget.translated = {expression};"), scratch)?;
    Ok(Translation { script, is_complete })
}

/// Returns the module without its function bodies, which a complete translation does not need.
pub(crate) fn without_code(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let section = payload.map_err(Error::from_tool("wasmparser"))?.as_section();
        if let Some((id, range)) = section.filter(|(id, _)| *id != SectionId::Code as u8) {
            module.section(&RawSection { id, data: &wasm[range] });
        }
    }
    Ok(module.finish())
}
