//! Stage 2: wasm-bindgen writes the JavaScript glue. Only `bindgen/generate.rs` knows its unofficial library API.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::config::workspace::Workspace;
use crate::error::{Error, Result};
use crate::system::cache;
use crate::system::files;
use crate::system::process;
use crate::tools::toolchain;
use crate::wasm::compile::Compiled;
use crate::wasm::features;

#[path = "../../bindgen/generate.rs"]
mod library;

/// The module that holds the glue, and its function that receives the instance's exports.
pub(crate) const GLUE: &str = "./widget_bg.js";
pub(crate) const SET_EXPORTS: &str = "__wbg_set_wasm";
/// The export that runs the widget's `#[wasm_bindgen(start)]` function.
pub(crate) const START: &str = "__wbindgen_start";

/// Writes the glue and any JavaScript snippets into `folder`, and returns the module that goes with them.
pub(crate) fn generate(workspace: &Workspace, compiled: &Compiled, folder: &Path) -> Result<Vec<u8>> {
    (workspace.report)("running wasm-bindgen");
    let mut wasm = compiled.wasm.clone();
    features::disown_unused(&mut wasm)?;
    files::write(&folder.join("widget.wasm"), wasm)?;

    let mut linked = compiled.linked.iter().map(|id| &workspace.metadata[id]);
    let version = linked.find(|package| package.name == "wasm-bindgen").map(|package| package.version.to_string());
    match version.filter(|version| wasm_bindgen_shared::version().split(' ').next() != Some(version)) {
        None => library::generate(folder).map_err(Error::from_tool("wasm-bindgen"))?,
        Some(other) => drop(process::run("wasm-bindgen", Command::new(program_for(workspace, &other)?).arg(folder))?),
    }
    files::read(&folder.join("widget_bg.wasm"))
}

/// Returns a wasm-bindgen program of the widget's own version, which the glue must come from. A build script shares the
/// widget's lockfile, but the installed command does not, so it compiles that version once for each user.
fn program_for(workspace: &Workspace, version: &str) -> Result<PathBuf> {
    let folder = cache::user_folder()?.join("wasm-bindgen").join(version);
    let program = folder.join(format!("bin/mcp-widget-bindgen{EXE_SUFFIX}"));
    let _sole_installer = files::lock(&folder, &workspace.report)?;
    if program.exists() {
        return Ok(program);
    }
    (workspace.report)(&format!("compiling wasm-bindgen {version}, which is done once"));
    files::write(
        &folder.join("Cargo.toml"),
        include_str!("../../bindgen/Cargo.toml.in").replace("{version}", version),
    )?;
    files::write(&folder.join("main.rs"), include_str!("../../bindgen/main.rs"))?;
    files::write(&folder.join("generate.rs"), include_str!("../../bindgen/generate.rs"))?;
    let run = |arguments: &[&str]| {
        let mut cargo = toolchain::cargo();
        cargo.current_dir(&folder).env("CARGO_TARGET_DIR", "target").env("CARGO_BUILD_BUILD_DIR", "target");
        let output = process::output(cargo.args(arguments).arg("--quiet"))?;
        output.status.success().then_some(()).ok_or_else(|| Error::Install {
            what: format!("wasm-bindgen {version}, which the widget's lockfile has"),
            command: "cargo update wasm-bindgen".into(),
            output: process::complaint(&output),
        })
    };
    // By itself, `cargo install` would take versions that are too new for the toolchain.
    run(&["generate-lockfile"])?;
    run(&["install", "--locked", "--path=.", "--root=."])?;
    run(&["clean"]).map(|()| program)
}
