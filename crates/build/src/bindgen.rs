//! Stage 2: wasm-bindgen writes the JavaScript glue. Only this file knows its unofficial library API.

use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

use crate::error::{Error, Result};
use crate::{features, files};

/// The module that holds the glue, and its function that receives the instance's exports.
pub(crate) const GLUE: &str = "./widget_bg.js";
pub(crate) const SET_EXPORTS: &str = "__wbg_set_wasm";
/// The export that runs the widget's `#[wasm_bindgen(start)]` function.
pub(crate) const START: &str = "__wbindgen_start";

/// Writes the glue and any JavaScript snippets into `folder`, and returns the module that goes with them.
pub(crate) fn generate(mut wasm: Vec<u8>, folder: &Path) -> Result<Vec<u8>> {
    features::disown_unused(&mut wasm)?;
    // The bundler target leaves instantiation to us, so one copy of the glue serves both engines.
    Bindgen::new()
        .input_bytes("widget", wasm)
        .typescript(false)
        .remove_producers_section(true)
        .bundler(true)
        .and_then(|bindgen| bindgen.generate(folder))
        .map_err(|error| Error::Tool { tool: "wasm-bindgen", output: explain(format!("{error:#}")) })?;
    files::read(&folder.join("widget_bg.wasm"))
}

/// wasm-bindgen's own advice is about its command line, which is not in use here.
fn explain(message: String) -> String {
    if !message.contains("schema version") {
        return message;
    }
    let versions: Vec<_> = message.lines().filter(|line| line.contains("schema version:")).collect();
    format!(
        "the widget and the builder use different versions of wasm-bindgen:\n{}\n\nBring them together with:\n\n    \
         cargo update wasm-bindgen wasm-bindgen-cli-support",
        versions.join("\n")
    )
}
