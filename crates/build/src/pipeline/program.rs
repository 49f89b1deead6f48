//! The stages that make one build of a widget's code: its optimized module, and the glue that goes with it.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use cargo_metadata::Package;
use serde::{Deserialize, Serialize};

use crate::advice::{imports, panics};
use crate::config::settings::Settings;
use crate::config::workspace::Workspace;
use crate::error::{Error, Result};
use crate::page::workers;
use crate::system::cache::memoize;
use crate::wasm::binaryen::Binaryen;
use crate::wasm::compile::{self, Compiled, Instructions};
use crate::wasm::npm_imports::Glue;
use crate::wasm::{bindgen, function_order, link};

pub(super) struct Program {
    pub compiled: Compiled,
    pub wasm: Vec<u8>,
    pub glue: String,
    /// The files that went into the glue.
    pub glue_inputs: Vec<PathBuf>,
}

/// What the programs of one page have in common.
pub(super) struct Recipe<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub settings: &'a Settings,
    /// A quick build has none.
    pub binaryen: Option<Binaryen>,
}

#[derive(Serialize, Deserialize)]
struct Linked {
    wasm_base64: String,
    glue: Glue,
}

impl Recipe<'_> {
    pub fn make(&self, instructions: Instructions, scratch: &Path) -> Result<Program> {
        let Self { workspace, package, settings, binaryen } = self;
        let profile = if binaryen.is_some() { compile::RELEASE } else { compile::QUICK };
        let compiled = compile::compile(workspace, package, settings, profile, instructions)?;

        let level = settings.opt_levels.greatest();
        let tools = binaryen.as_ref().map(Binaryen::identity).unwrap_or_default() + &level.wasm_opt_flag();
        let inputs: &[&[u8]] = &[&compiled.wasm, tools.as_bytes()];
        let linked = memoize(&scratch.join("linked.cache"), inputs, || self.link(&compiled, instructions, scratch))?;
        let wasm = BASE64_STANDARD.decode(&linked.wasm_base64).map_err(Error::from_tool("the build cache"))?;
        let bundle = linked.glue.with_packages(settings, scratch)?;
        let advice = panics::script(&package.name, &wasm, &compiled, scratch)?;
        let glue = advice + &workers::around_glue(&package.name, bundle.code, &compiled, scratch)?;
        Ok(Program { compiled, wasm, glue, glue_inputs: bundle.inputs })
    }

    fn link(&self, compiled: &Compiled, instructions: Instructions, scratch: &Path) -> Result<Linked> {
        let Self { workspace, package, settings, binaryen } = self;
        let (wasm, origins) = link::shorten_imports(&bindgen::generate(workspace, compiled, scratch)?)?;
        let wasm = match binaryen {
            Some(binaryen) => {
                (workspace.report)("running wasm-opt");
                function_order::reorder(&binaryen.optimize(&wasm, settings.opt_levels.greatest(), scratch)?)
                    .map_err(Error::from_tool("wasm-encoder"))?
            }
            None => link::without_unused(&wasm)?,
        };
        let unresolved = link::unresolved(&wasm, &origins)?;
        if !unresolved.is_empty() {
            (workspace.report)("compiling without optimization, to find the cause of an error");
            let draft = compile::compile(workspace, package, settings, compile::DRAFT, instructions)?;
            return Err(imports::refusal(&package.name, &unresolved, &bindgen::generate(workspace, &draft, scratch)?)?);
        }
        let glue = link::glue(&package.name, &wasm, &origins, scratch)?;
        Ok(Linked { glue, wasm_base64: BASE64_STANDARD.encode(wasm) })
    }
}
