//! Runs the stages in order, skipping those whose inputs have not changed.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use cargo_metadata::Package;
use serde::{Deserialize, Serialize};

use crate::binaryen::Binaryen;
use crate::bridge::OfficialBundle;
use crate::cache::memoize;
use crate::error::{Error, Result};
use crate::page::Page;
use crate::settings::{Bridge, Engine, Settings};
use crate::workspace::Workspace;
use crate::{assets, bindgen, compile, esbuild, files, link, notices, styles, translate};

/// Some hosts refuse larger HTML.
const PORTABLE_SIZE: usize = 1 << 20;

/// Settings that take the place of those in the widget's `Cargo.toml`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// Replaces `bridge`.
    pub bridge: Option<Bridge>,
    /// Replaces `engine`.
    pub engine: Option<Engine>,
    /// Replaces `compress`.
    pub compress: Option<bool>,
}

/// A built widget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The whole widget, with its settings.
    pub html: String,
    /// The files that it was built from.
    pub sources: Vec<PathBuf>,
    /// What may keep it from working in some host.
    pub warnings: Vec<String>,
}

/// The optimized module, and the scripts that start it.
#[derive(Serialize, Deserialize)]
struct Linked {
    wasm_base64: String,
    glue: String,
    loader: String,
}

impl Workspace {
    /// Builds the member `package` into one HTML file.
    pub fn build(&self, package: &str, overrides: &Overrides) -> Result<Built> {
        let name = package;
        let package = self.member(name)?;
        let settings = Settings::resolve(package, overrides)?;
        let _sole_builder = files::lock(&self.build_folder())?;
        let scratch = self.build_folder().join("widgets").join(name);
        let cached = |stage: &str| scratch.join(format!("{stage}.cache"));

        // Installs and style sheets come first, so that they fail before minutes of compiling.
        let binaryen = Binaryen::find()?;
        let official = OfficialBundle::install(settings.bridge)?;
        let styles = styles::bundle(&settings, &scratch)?;
        let compiled = compile::compile(self, package)?;

        let tools = binaryen.identity();
        let code: &[&[u8]] = &[&compiled.wasm, tools.as_bytes()];
        let linked = memoize(&cached("linked"), code, || link_widget(name, &compiled.wasm, &binaryen, &scratch))?;
        let wasm = BASE64_STANDARD.decode(&linked.wasm_base64).map_err(Error::from_tool("the build cache"))?;
        let js = (settings.engine != Engine::Wasm)
            .then(|| memoize(&cached("js"), code, || translate::translate(name, &wasm, &binaryen, &scratch)))
            .transpose()?;
        let bridge = match &official {
            Some(bundle) => memoize(&cached(bundle.version), &[], || bundle.script(&scratch))?,
            None => String::new(),
        };

        let third_party = compiled.linked.iter().map(|id| &self.metadata[id]).filter(|crate_| crate_.source.is_some());
        let page = Page {
            manifest: &settings.manifest,
            notices: &notices::notices(third_party, official.as_ref()),
            css: &styles.code,
            loader: &linked.loader,
            glue: &[bridge, assets::script(&settings)?, linked.glue].join("\n"),
            wasm: (settings.engine != Engine::Js).then_some(&wasm),
            js: js.as_deref(),
            compress: settings.compress,
        };
        let described = serde_json::json!(page).to_string();
        let html =
            memoize(&cached("page"), &[described.as_bytes(), page.wasm.unwrap_or_default()], || Ok(page.to_html()))?;

        let assets = settings.assets.iter().map(|asset| settings.folder.join(asset));
        let sources = self.watched(package, compiled.sources.into_iter().chain(styles.inputs).chain(assets));
        Ok(Built { warnings: size_warning(name, &html).into_iter().collect(), html, sources })
    }

    /// Adds the manifests to `inputs`, and drops each path that would make cargo run a build script every time.
    fn watched(&self, package: &Package, inputs: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
        let local = self.closure(package).into_iter().filter(|package| package.source.is_none());
        let manifests = local.map(|package| PathBuf::from(&package.manifest_path));
        let shared = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"].map(|file| self.root().join(file));
        let target = self.metadata.target_directory.canonicalize().unwrap_or_default();
        let is_source = |path: &PathBuf| {
            path.canonicalize().is_ok_and(|path| !path.starts_with(&target) && !target.starts_with(&path))
        };
        let mut watched: Vec<_> = inputs.chain(manifests).chain(shared).filter(is_source).collect();
        watched.sort();
        watched.dedup();
        watched
    }
}

fn link_widget(package: &str, wasm: &[u8], binaryen: &Binaryen, scratch: &Path) -> Result<Linked> {
    let (wasm, origins) = link::shorten_imports(package, &bindgen::generate(wasm.to_vec(), scratch)?)?;
    let wasm = binaryen.optimize(&wasm, scratch)?;
    files::write(&scratch.join("failure.js"), include_str!("../js/failure.js"))?;
    Ok(Linked {
        glue: esbuild::bundle_script(package, &link::entry_module(package, &wasm, &origins)?, scratch)?,
        loader: esbuild::bundle_script(package, include_str!("../js/loader.js"), scratch)?,
        wasm_base64: BASE64_STANDARD.encode(wasm),
    })
}

fn size_warning(package: &str, html: &str) -> Option<String> {
    (html.len() > PORTABLE_SIZE).then(|| {
        format!(
            "the widget `{package}` is {} KiB, and some hosts refuse more than 1024 KiB. Drop large assets, or set \
             `bridge = \"native\"` or `engine = \"js\"`.",
            html.len() / 1024
        )
    })
}
