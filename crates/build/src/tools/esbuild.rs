//! Bundling and minifying, of scripts and style sheets alike.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::system::files;
use crate::system::process;
use crate::tools::npm;

/// The oldest browsers that have `DecompressionStream`.
const BROWSERS: &str = "--target=chrome98,firefox113,safari16.4";

pub(crate) struct Bundle {
    pub code: String,
    /// The files that went into it.
    pub inputs: Vec<PathBuf>,
    /// The imports that were not bundled, each as the importing file and the import's path.
    pub external: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Metafile {
    inputs: BTreeMap<String, Input>,
}

#[derive(Deserialize)]
struct Input {
    imports: Vec<Import>,
}

#[derive(Deserialize)]
struct Import {
    path: String,
    #[serde(default)]
    external: bool,
}

/// Returns the native binary that npm installed for this system. Its Node launcher takes longer than most bundling.
fn program() -> Result<PathBuf> {
    let folder = npm::BUNDLER.install()?.join("@esbuild");
    let package = folder.read_dir().and_then(|mut packages| packages.next().ok_or(ErrorKind::NotFound)?);
    Ok(files::at(&folder, package)?.path().join(if cfg!(windows) { "esbuild.exe" } else { "bin/esbuild" }))
}

/// Bundles the file `entry`. Paths in messages are relative to `base`, and `scratch` takes the output.
pub(crate) fn bundle(entry: &Path, flags: &[String], base: &Path, scratch: &Path) -> Result<Bundle> {
    let output = scratch.join("bundled").with_extension(entry.extension().unwrap_or_default());
    let metafile = scratch.join("bundled.json");
    let mut esbuild = Command::new(program()?);
    esbuild
        .current_dir(base)
        .arg(entry)
        .args(["--bundle", "--minify", "--legal-comments=eof", "--log-level=error", "--tsconfig-raw={}", BROWSERS])
        .args([format!("--outfile={}", output.display()), format!("--metafile={}", metafile.display())])
        .args(flags);
    process::run("esbuild", &mut esbuild)?;

    let Metafile { inputs } = serde_json::from_slice(&files::read(&metafile)?).map_err(Error::from_tool("esbuild"))?;
    let external = inputs.iter().flat_map(|(file, input)| {
        let outside = input.imports.iter().filter(|import| import.external && import.path != "<runtime>");
        outside.map(move |import| (file.clone(), import.path.clone()))
    });
    Ok(Bundle {
        code: files::read_text(&output)?.trim_end().into(),
        external: external.collect(),
        inputs: inputs.keys().map(|file| base.join(file)).collect(),
    })
}

/// Template literals are compiled away, so that `page::html` can put escapes anywhere in a string.
pub(crate) const CLASSIC_SCRIPT: [&str; 2] = ["--format=iife", "--supported:template-literal=false"];

/// Bundles the module `source` with the files in `folder` that it imports. Imports of packages and URLs stay.
pub(crate) fn bundle_own_files(source: &str, format: &[&str], folder: &Path) -> Result<Bundle> {
    let entry = folder.join("entry.js");
    files::write(&entry, source)?;
    let flags: Vec<_> = format.iter().chain(&["--packages=external"]).map(|&flag| flag.into()).collect();
    bundle(&entry, &flags, folder, folder)
}

/// Bundles the module `source`, which may import files in `folder` and nothing else, into one classic script.
pub(crate) fn bundle_script(package: &str, source: &str, folder: &Path) -> Result<String> {
    let bundle = bundle_own_files(source, &CLASSIC_SCRIPT, folder)?;
    match bundle.external.first() {
        None => Ok(bundle.code),
        Some((_, module)) => Err(cannot_inline(package, module)),
    }
}

pub(crate) fn cannot_inline(package: &str, module: &str) -> Error {
    Error::Unsupported(format!(
        "the widget `{package}` imports the JavaScript module \"{module}\", which is neither part of its crate nor an npm \
         package, and so cannot be inlined. Put a self-contained copy in the crate, and import it with \
         `#[wasm_bindgen(module = \"/path/in/crate.js\")]`."
    ))
}

/// Bundles a web page's script, which may import `packages`, into `output`. Returns the files that it read.
pub fn bundle_page_script(entry: &Path, packages: &npm::Packages, output: &Path) -> Result<Vec<PathBuf>> {
    let modules = packages.install()?;
    let base = modules.parent().unwrap_or(&modules);
    // An alias resolves from the working folder, which is where the packages are.
    let manifest: serde_json::Value = serde_json::from_str(packages.manifest).map_err(Error::from_tool("npm"))?;
    let names = manifest["dependencies"].as_object().into_iter().flat_map(|names| names.keys());
    let flags: Vec<_> = names.map(|name| format!("--alias:{name}={name}")).chain(["--format=esm".into()]).collect();
    let bundle = bundle(entry, &flags, base, output.parent().unwrap_or(base))?;
    files::write(output, bundle.code)?;
    let inputs = bundle.inputs.iter().filter(|file| !file.starts_with(&modules));
    inputs.map(|file| files::at(file, file.canonicalize())).collect()
}
