//! Runs the stages in order, skipping those whose inputs have not changed. `draft` is the shorter pipeline of
//! `cargo mcp-widget dev`.

pub(crate) mod draft;
mod program;

use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use mcp_widget_protocol::limits::PORTABLE_SIZE;
use serde::{Deserialize, Serialize};

use self::program::Recipe;
use crate::config::opt_level::OptLevels;
use crate::config::settings::{Bridge, Engine, Settings};
use crate::config::workspace::Workspace;
use crate::error::{Error, Result};
use crate::page::assets;
use crate::page::bridge::OfficialBundle;
use crate::page::engine;
use crate::page::engine::Translation;
use crate::page::html::{Code, Compression, Page};
use crate::page::loader;
use crate::page::notices;
use crate::page::parts;
use crate::page::styles;
use crate::system::cache::memoize;
use crate::system::files;
use crate::tools::npm;
use crate::wasm::binaryen::Binaryen;
use crate::wasm::compile::{self, Instructions};
use crate::wasm::features;
use crate::wasm::npm_imports;

/// Settings that override those in a widget's `Cargo.toml` for one build.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// Overrides the `bridge` setting.
    pub bridge: Option<Bridge>,
    /// Overrides the `engine` setting.
    pub engine: Option<Engine>,
    /// Overrides the `compress` setting.
    pub compress: Option<bool>,
    /// Overrides the `split` setting.
    pub split: Option<bool>,
    /// Compiles incrementally, and leaves out link-time optimization and `wasm-opt`. The page is larger than a
    /// release's and otherwise the same, which suits this project's tests of behaviour.
    #[doc(hidden)]
    pub is_quick: bool,
}

/// What a page is built for. Each kind has a folder of its own, so that it keeps its cached stages.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Release,
    /// A release without the widget's `opt-level`, to compare sizes with.
    Baseline,
    Quick,
}

impl Kind {
    fn folder(self) -> &'static str {
        match self {
            Self::Release => "widgets",
            Self::Baseline => "baselines",
            Self::Quick => "quick",
        }
    }
}

/// The result of building a widget: its HTML, source files, warnings and sizes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The widget's page, with its settings embedded. Unless the widget is split, this is all of it.
    pub html: String,
    /// For a split widget, the JSON that has the parts which the page reads from its server.
    pub parts: Option<String>,
    /// The files that the widget was built from.
    pub sources: Vec<PathBuf>,
    /// Problems that may keep the widget from working in some hosts.
    pub warnings: Vec<String>,
    /// The sizes of the page's parts, which add up to the length of `html`.
    pub weights: Vec<Weight>,
}

/// The size of one part of a widget's HTML.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weight {
    /// The part's display name.
    pub part: String,
    /// The part's size in the HTML, in bytes.
    pub bytes: usize,
}

impl Built {
    /// Returns the size in bytes of the page and its parts together.
    pub fn size(&self) -> usize {
        self.html.len() + self.parts.as_ref().map_or(0, String::len)
    }
}

impl Workspace {
    /// Builds the member `package` into one HTML file.
    pub fn build(&self, package: &str, overrides: &Overrides) -> Result<Built> {
        let package = self.member(package)?;
        let kind = if overrides.is_quick { Kind::Quick } else { Kind::Release };
        self.build_with(package, &Settings::resolve(package, overrides)?, kind)
    }

    /// Returns the size that `built` would have without the widget's `opt-level` settings, or `None` if it has none.
    ///
    /// This takes a second build.
    #[doc(hidden)]
    pub fn size_without_opt_level(&self, package: &str, overrides: &Overrides, built: &Built) -> Result<Option<usize>> {
        let package = self.member(package)?;
        let mut settings = Settings::resolve(package, overrides)?;
        if overrides.is_quick || std::mem::take(&mut settings.opt_levels) == OptLevels::default() {
            return Ok(None);
        }
        let file = self.build_folder().join(Kind::Baseline.folder()).join(package.name.as_str()).join("size.cache");
        memoize(&file, &[built.html.as_bytes()], || {
            (self.report)("building again without `opt-level`, to compare");
            Ok(Some(self.build_with(package, &settings, Kind::Baseline)?.size()))
        })
    }

    fn build_with(&self, package: &Package, settings: &Settings, kind: Kind) -> Result<Built> {
        let name = package.name.as_str();
        let scratch = self.build_folder().join(kind.folder()).join(name);
        let _sole_builder = files::lock(&scratch, &self.report)?;
        npm::announce_installs(settings, &self.report);

        // Installs and style sheets come first, so that they fail before minutes of compiling.
        let binaryen = (kind != Kind::Quick).then(Binaryen::find).transpose()?;
        let official = OfficialBundle::install(settings.bridge)?;
        let styles = styles::bundle(settings, &scratch)?;
        let recipe = Recipe { workspace: self, package, settings, binaryen };
        let program = recipe.make(settings.instructions(), &scratch)?;
        let has_two_builds = settings.simd && settings.engine == Engine::Auto;
        let simd = has_two_builds.then(|| recipe.make(Instructions::Simd, &scratch.join("simd"))).transpose()?;
        if settings.split && program.compiled.has_app_feature("tools").is_none() {
            return Err(Error::Settings(format!(
                "the widget `{name}` is split, and so needs the crate `mcp-widget` for its handshake with the host."
            )));
        }

        let js_engine = js_engine(name, &program.wasm, settings, &scratch)?;
        let translation = self.translation(name, &program.wasm, settings, &scratch)?;
        let js_engine = js_engine.map(|script| script + &translation.script);
        let is_translated_only = settings.engine == Engine::Js && translation.is_complete;
        let without_code = is_translated_only.then(|| engine::without_code(&program.wasm)).transpose()?;
        let bridge = official.as_ref().map(|bundle| bundle.script(&scratch)).transpose()?;

        let programs = || std::iter::once(&program).chain(&simd);
        let linked = programs().flat_map(|program| &program.compiled.linked);
        let third_party = linked.map(|id| &self.metadata[id]).filter(|crate_| crate_.source.is_some());
        let hashes = settings.split.then(parts::bundled_package).transpose()?;
        let mut packages = npm_imports::packages_of(program.glue_inputs.iter().chain(&styles.inputs));
        packages.extend(hashes.as_deref());
        let page = Page {
            manifest: &settings.manifest,
            notices: &notices::notices(third_party, &packages, official.as_ref()),
            css: &styles.css,
            loader: &loader::with_additions(settings, has_two_builds, &program.compiled, &scratch)?,
            skeleton: &settings.skeleton.to_html(settings.manifest.sizing)?,
            bridge: bridge.as_deref(),
            assets: &(styles.font_script + &assets::script(settings)?),
            code: Code { glue: &program.glue, module: without_code.as_ref().unwrap_or(&program.wasm) },
            simd_code: simd.as_ref().map(|simd| Code { glue: &simd.glue, module: &simd.wasm }),
            engine: settings.engine,
            js_engine: js_engine.as_deref(),
            compression: if settings.compress { Compression::Best } else { Compression::Off },
            is_split: settings.split,
        };
        let described = serde_json::json!(page).to_string();
        let inputs = [described.as_bytes(), page.code.module, page.simd_code.map_or(&[], |code| code.module)];
        let (html, parts, weights) = memoize(&scratch.join("page.cache"), &inputs, || {
            (self.report)("compressing");
            Ok(page.to_html())
        })?;
        let code_inputs = programs().flat_map(|program| program.compiled.sources.iter().chain(&program.glue_inputs));
        let sources = self.watched(package, settings, code_inputs.cloned().chain(styles.inputs).collect());
        let too_large = size_warning(name, &html, settings);
        let warnings = too_large.into_iter().chain(compile::dropped_flags_warning(settings)).collect();
        let parts = settings.split.then(|| serde_json::json!(parts).to_string());
        Ok(Built { html, parts, sources, warnings, weights })
    }

    fn translation(&self, package: &str, wasm: &[u8], settings: &Settings, scratch: &Path) -> Result<Translation> {
        if settings.engine == Engine::Wasm || settings.compress {
            return Ok(Translation::default());
        }
        memoize(&scratch.join("translation.cache"), &[wasm], || {
            (self.report)("translating to JavaScript");
            engine::translation(package, wasm, scratch)
        })
    }

    /// Returns the files to watch: `inputs` with the manifests, assets and skeleton. It drops each path that would make
    /// cargo rerun a build script every time.
    pub(crate) fn watched(&self, package: &Package, settings: &Settings, inputs: Vec<PathBuf>) -> Vec<PathBuf> {
        let inputs = inputs.into_iter().chain(settings.assets.iter().map(|asset| settings.folder.join(asset)));
        let inputs = inputs.chain(settings.skeleton.file.clone());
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

fn js_engine(package: &str, wasm: &[u8], settings: &Settings, scratch: &Path) -> Result<Option<String>> {
    if settings.engine == Engine::Wasm {
        return Ok(None);
    }
    features::ensure_js_engine_can_run(package, wasm)?;
    engine::script(package, scratch).map(Some)
}

fn size_warning(package: &str, html: &str, settings: &Settings) -> Option<String> {
    let fix = match settings.split {
        true => "Its style sheets stay in the page, so move their large images to `assets`.",
        false => "Set `split = true`, drop large assets, keep `compress = true`, or set `bridge = \"native\"`.",
    };
    (html.len() > PORTABLE_SIZE).then(|| {
        let size = html.len() / 1024;
        format!(
            "the widget `{package}` is {size} KiB, and some hosts refuse more than {} KiB. {fix}",
            PORTABLE_SIZE / 1024
        )
    })
}
