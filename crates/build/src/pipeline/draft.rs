//! The fast pipeline of `cargo mcp-widget dev`. It compiles without optimization, skips short import names and
//! `wasm-opt`, and compresses only lightly. A draft is never split, and has only one build of its code.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::advice::{imports, panics};
use crate::config::settings::{Engine, Settings};
use crate::error::Result;
use crate::page::assets;
use crate::page::bridge::OfficialBundle;
use crate::page::engine;
use crate::page::html::{Code, Compression, Page, style_element};
use crate::page::loader;
use crate::page::styles::{self, Styles};
use crate::page::workers;
use crate::system::files;
use crate::tools::npm;
use crate::wasm::bindgen;
use crate::wasm::compile;
use crate::wasm::features;
use crate::wasm::link;
use crate::{Built, Overrides, Workspace};

impl Workspace {
    /// Builds a widget quickly for a preview: unoptimized, and with function names in its panics.
    ///
    /// The result is far too large to ship.
    pub fn draft(&self, package: &str) -> Result<Built> {
        Ok(Draft::build(self, package, false)?.built)
    }
}

/// A draft whose style sheets can be replaced without compiling it again.
pub struct Draft {
    /// The page, and the files that it was built from.
    pub built: Built,
    settings: Settings,
    styles: Styles,
    /// The files that went into anything but the style sheets.
    code_sources: BTreeSet<PathBuf>,
}

impl Draft {
    /// Builds a draft. `is_rebuild` says that compiling will be quick, so that the style sheets need not be checked
    /// before it.
    pub fn build(workspace: &Workspace, name: &str, is_rebuild: bool) -> Result<Self> {
        let package = workspace.member(name)?;
        let settings = Settings::resolve(package, &Overrides::default())?;
        let scratch = scratch_folder(workspace, name);
        let _sole_builder = files::lock(&scratch, &workspace.report)?;
        npm::announce_installs(&settings, &workspace.report);

        let bundle = || -> Result<_> {
            let bridge = OfficialBundle::install(settings.bridge)?.map(|bundle| bundle.script(&scratch)).transpose()?;
            Ok((styles::bundle(&settings, &scratch)?, bridge))
        };
        let compile = || compile::compile(workspace, package, &settings, compile::DRAFT, settings.instructions());
        let (bundled, compiled) = if is_rebuild { side_by_side(bundle, compile) } else { (Ok(bundle()?), compile()) };
        let (styles, bridge) = bundled?;
        let compiled = compiled?;

        let wasm = bindgen::generate(workspace, &compiled, &scratch)?;
        let unresolved = link::unresolved(&wasm, &link::Origins::default())?;
        if !unresolved.is_empty() {
            return Err(imports::refusal(name, &unresolved, &wasm)?);
        }
        let (verdict, glue) = side_by_side(
            || (settings.engine != Engine::Wasm).then(|| features::ensure_js_engine_can_run(name, &wasm)),
            || link::glue(name, &wasm, &link::Origins::default(), &scratch)?.with_packages(&settings, &scratch),
        );
        let glue = glue?;

        let mut warnings = Vec::from_iter(compile::dropped_flags_warning(&settings));
        let mut engine = settings.engine;
        // The optimizer may still remove the unsupported code, so a draft only warns and a release fails.
        if let Some(Err(refusal)) = verdict {
            warnings.push(refusal.to_string());
            engine = Engine::Wasm;
        }
        let js_engine = (engine != Engine::Wasm).then(|| engine::tracing_script(name, &scratch)).transpose()?;
        // The call stack is added to a panic's message first, so that the advice can read it.
        let scripts = [
            panics::script(name, &wasm, &compiled, &scratch)?,
            include_str!("../../js/draft.js").into(),
            workers::around_glue(name, glue.code, &compiled, &scratch)?,
        ];
        let page = Page {
            manifest: &settings.manifest,
            notices: "",
            css: &styles.css,
            loader: &loader::script(&settings.manifest, &compiled, &scratch)?,
            assets: &(styles.font_script.clone() + &assets::script(&settings)?),
            code: Code { glue: &scripts.join("\n"), module: &wasm },
            simd_code: None,
            skeleton: &settings.skeleton.to_html(settings.manifest.sizing)?,
            bridge: bridge.as_deref(),
            engine,
            js_engine: js_engine.as_deref(),
            compression: Compression::Draft,
            is_split: false,
        };
        let (html, _, weights) = page.to_html();
        let code_sources = workspace.watched(package, &settings, [compiled.sources, glue.inputs].concat());
        let sources = workspace.watched(package, &settings, [&code_sources[..], &styles.inputs].concat());
        let built = Built { html, parts: None, sources, warnings, weights };
        Ok(Self { built, settings, styles, code_sources: real_paths(&code_sources) })
    }

    /// The widget's style sheets, as one.
    pub fn css(&self) -> &str {
        &self.styles.css
    }

    /// Returns whether there are files, and they went into nothing but the style sheets.
    pub fn are_only_styles(&self, files: &[PathBuf]) -> bool {
        let sheets = real_paths(&self.styles.inputs);
        let is_style = |file: &PathBuf| {
            file.canonicalize().is_ok_and(|file| sheets.contains(&file) && !self.code_sources.contains(&file))
        };
        !files.is_empty() && files.iter().all(is_style)
    }

    /// Bundles the style sheets again. Returns false if that is not enough, because a script adds their fonts.
    pub fn restyle(&mut self, workspace: &Workspace, name: &str) -> Result<bool> {
        let package = workspace.member(name)?;
        let scratch = scratch_folder(workspace, name);
        let _sole_builder = files::lock(&scratch, &workspace.report)?;
        let styles = styles::bundle(&self.settings, &scratch)?;
        if styles.font_script != self.styles.font_script {
            return Ok(false);
        }
        self.built.html = self.built.html.replacen(&style_element(self.css()), &style_element(&styles.css), 1);
        let sources = [&self.built.sources[..], &styles.inputs].concat();
        self.built.sources = workspace.watched(package, &self.settings, sources);
        self.styles = styles;
        Ok(true)
    }
}

fn scratch_folder(workspace: &Workspace, package: &str) -> PathBuf {
    workspace.build_folder().join("drafts").join(package)
}

/// The tools spell one file's path in different ways.
fn real_paths(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    files.iter().map(PathBuf::as_path).flat_map(Path::canonicalize).collect()
}

fn side_by_side<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let first = scope.spawn(first);
        let second = second();
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
