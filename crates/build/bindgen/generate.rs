//! The builder calls this itself, and compiles it into a program for a widget with another version of wasm-bindgen.

use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

/// Reads `widget.wasm` in `folder`, and writes the glue and its module beside it.
pub fn generate(folder: &Path) -> Result<(), String> {
    // The bundler target leaves instantiation to us, so one copy of the glue serves both engines.
    Bindgen::new()
        .input_path(folder.join("widget.wasm"))
        .typescript(false)
        .remove_producers_section(true)
        .bundler(true)
        .and_then(|bindgen| bindgen.generate(folder))
        .map_err(|error| format!("{error:#}"))
}
