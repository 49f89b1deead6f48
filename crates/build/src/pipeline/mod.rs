//! Runs the stages in order, skipping those whose inputs have not changed. `draft` is the shorter pipeline of
//! `cargo mcp-widget dev`.

pub(crate) mod draft;

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use cargo_metadata::Package;
use mcp_widget_protocol::limits::PORTABLE_SIZE;
use serde::{Deserialize, Serialize};

use crate::config::opt_level::{OptLevel, OptLevels};
use crate::config::settings::{Bridge, Engine, Settings};
use crate::config::workspace::Workspace;
use crate::error::{Error, Result};
use crate::page::assets;
use crate::page::bridge::OfficialBundle;
use crate::page::engine;
use crate::page::engine::Translation;
use crate::page::html::{Compression, Page};
use crate::page::loader;
use crate::page::notices;
use crate::page::styles;
use crate::page::workers;
use crate::system::cache::memoize;
use crate::system::files;
use crate::tools::npm;
use crate::wasm::binaryen::Binaryen;
use crate::wasm::bindgen;
use crate::wasm::compile;
use crate::wasm::compile::Compiled;
use crate::wasm::features;
use crate::wasm::function_order;
use crate::wasm::link;
use crate::wasm::npm_imports::{self, Glue};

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
    /// The whole widget as one page, with its settings embedded.
    pub html: String,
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

/// The optimized module, and its glue.
#[derive(Serialize, Deserialize)]
struct Linked {
    wasm_base64: String,
    glue: Glue,
}

impl Workspace {
    /// Builds the member `package` into one HTML file.
    pub fn build(&self, package: &str, overrides: &Overrides) -> Result<Built> {
        let package = self.member(package)?;
        let kind = if overrides.is_quick { Kind::Quick } else { Kind::Release };
        self.build_with(package, &Settings::resolve(package, overrides)?, kind)
    }

    /// Returns the size that `html` would have without the widget's `opt-level` settings, or `None` if it has none.
    ///
    /// This takes a second build.
    #[doc(hidden)]
    pub fn size_without_opt_level(&self, package: &str, overrides: &Overrides, html: &str) -> Result<Option<usize>> {
        let package = self.member(package)?;
        let mut settings = Settings::resolve(package, overrides)?;
        if overrides.is_quick || std::mem::take(&mut settings.opt_levels) == OptLevels::default() {
            return Ok(None);
        }
        let file = self.build_folder().join(Kind::Baseline.folder()).join(package.name.as_str()).join("size.cache");
        memoize(&file, &[html.as_bytes()], || {
            (self.report)("building again without `opt-level`, to compare");
            Ok(Some(self.build_with(package, &settings, Kind::Baseline)?.html.len()))
        })
    }

    fn build_with(&self, package: &Package, settings: &Settings, kind: Kind) -> Result<Built> {
        let name = package.name.as_str();
        let scratch = self.build_folder().join(kind.folder()).join(name);
        let _sole_builder = files::lock(&scratch, &self.report)?;
        npm::announce_installs(settings, &self.report);
        let cached = |stage: &str| scratch.join(format!("{stage}.cache"));

        // Installs and style sheets come first, so that they fail before minutes of compiling.
        let binaryen = (kind != Kind::Quick).then(Binaryen::find).transpose()?;
        let official = OfficialBundle::install(settings.bridge)?;
        let styles = styles::bundle(settings, &scratch)?;
        let profile = if kind == Kind::Quick { compile::QUICK } else { compile::RELEASE };
        let compiled = compile::compile(self, package, settings, profile)?;

        let level = settings.opt_levels.greatest();
        let tools = binaryen.as_ref().map(Binaryen::identity).unwrap_or_default() + &level.wasm_opt_flag();
        let code: &[&[u8]] = &[&compiled.wasm, tools.as_bytes()];
        let linked =
            memoize(&cached("linked"), code, || self.link(name, &compiled, binaryen.as_ref(), level, &scratch))?;
        let wasm = BASE64_STANDARD.decode(&linked.wasm_base64).map_err(Error::from_tool("the build cache"))?;
        let glue = linked.glue.with_packages(settings, &scratch)?;
        let glue_code = workers::around_glue(name, glue.code, &compiled, &scratch)?;
        let js_engine = js_engine(name, &wasm, settings, &scratch)?;
        let translation = self.translation(name, &wasm, settings, &scratch)?;
        let js_engine = js_engine.map(|script| script + &translation.script);
        let is_translated_only = settings.engine == Engine::Js && translation.is_complete;
        let module = if is_translated_only { engine::without_code(&wasm)? } else { wasm };
        let bridge = official.as_ref().map(|bundle| bundle.script(&scratch)).transpose()?;

        let third_party = compiled.linked.iter().map(|id| &self.metadata[id]).filter(|crate_| crate_.source.is_some());
        let packages = npm_imports::packages_of(glue.inputs.iter().chain(&styles.inputs));
        let page = Page {
            manifest: &settings.manifest,
            notices: &notices::notices(third_party, &packages, official.as_ref()),
            css: &styles.css,
            loader: &loader::script(&settings.manifest, &compiled, &scratch)?,
            skeleton: &settings.skeleton.to_html(settings.manifest.sizing)?,
            bridge: bridge.as_deref(),
            glue: &[styles.font_script, assets::script(settings)?, glue_code].join("\n"),
            module: &module,
            engine: settings.engine,
            js_engine: js_engine.as_deref(),
            compression: if settings.compress { Compression::Best } else { Compression::Off },
        };
        let described = serde_json::json!(page).to_string();
        let inputs = [described.as_bytes(), page.module];
        let (html, weights) = memoize(&cached("page"), &inputs, || {
            (self.report)("compressing");
            Ok(page.to_html())
        })?;
        let sources = self.watched(package, settings, [compiled.sources, styles.inputs, glue.inputs].concat());
        let warnings = size_warning(name, &html).into_iter().chain(compile::dropped_flags_warning(settings)).collect();
        Ok(Built { html, sources, warnings, weights })
    }

    fn link(
        &self,
        package: &str,
        compiled: &Compiled,
        binaryen: Option<&Binaryen>,
        level: OptLevel,
        scratch: &Path,
    ) -> Result<Linked> {
        let (wasm, origins) = link::shorten_imports(&bindgen::generate(self, compiled, scratch)?)?;
        let wasm = match binaryen {
            Some(binaryen) => {
                (self.report)("running wasm-opt");
                function_order::reorder(&binaryen.optimize(&wasm, level, scratch)?)
                    .map_err(Error::from_tool("wasm-encoder"))?
            }
            None => link::without_unused(&wasm)?,
        };
        Ok(Linked { glue: link::glue(package, &wasm, &origins, scratch)?, wasm_base64: BASE64_STANDARD.encode(wasm) })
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

fn size_warning(package: &str, html: &str) -> Option<String> {
    (html.len() > PORTABLE_SIZE).then(|| {
        format!(
            "the widget `{package}` is {} KiB, and some hosts refuse more than {} KiB. Drop large assets, keep \
             `compress = true`, or set `bridge = \"native\"`.",
            html.len() / 1024,
            PORTABLE_SIZE / 1024
        )
    })
}
