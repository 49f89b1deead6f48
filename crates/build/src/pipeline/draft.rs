//! The fast pipeline of `cargo mcp-widget dev`. It compiles without optimization, and skips short import names,
//! `wasm-opt` and compression.

use crate::config::settings::{Engine, Settings};
use crate::error::Result;
use crate::page::assets;
use crate::page::bridge::OfficialBundle;
use crate::page::engine;
use crate::page::html::Page;
use crate::page::loader;
use crate::page::styles;
use crate::page::workers;
use crate::system::files;
use crate::wasm::bindgen;
use crate::wasm::compile;
use crate::wasm::features;
use crate::wasm::link;
use crate::{Built, Overrides, Workspace};

impl Workspace {
    /// Builds a widget quickly for a preview: unoptimized, uncompressed, and with function names in its panics.
    ///
    /// The result is far too large to ship.
    pub fn draft(&self, package: &str) -> Result<Built> {
        let name = package;
        let package = self.member(package)?;
        let settings = Settings::resolve(package, &Overrides::default())?;
        let scratch = self.build_folder().join("drafts").join(name);
        let _sole_builder = files::lock(&scratch)?;

        let styles = styles::bundle(&settings, &scratch)?;
        let bridge = OfficialBundle::install(settings.bridge)?.map(|bundle| bundle.script(&scratch)).transpose()?;
        let compiled = compile::compile(self, package, &settings, compile::DRAFT)?;
        let wasm = bindgen::generate(self, &compiled, &scratch)?;
        let glue = link::glue(name, &wasm, &link::Origins::default(), &scratch)?.with_packages(&settings, &scratch)?;

        let mut warnings = Vec::from_iter(compile::dropped_flags_warning(&settings));
        let mut engine = settings.engine;
        // The optimizer may still remove the unsupported code, so a draft only warns and a release fails.
        if engine != Engine::Wasm
            && let Err(refusal) = features::ensure_js_engine_can_run(name, &wasm)
        {
            warnings.push(refusal.to_string());
            engine = Engine::Wasm;
        }
        let js_engine = (engine != Engine::Wasm).then(|| engine::tracing_script(name, &scratch)).transpose()?;
        let page = Page {
            manifest: &settings.manifest,
            notices: "",
            css: &styles.css,
            loader: &loader::script(&settings.manifest, &compiled, &scratch)?,
            glue: &[
                include_str!("../../js/draft.js").into(),
                styles.font_script,
                assets::script(&settings)?,
                workers::around_glue(name, glue.code, &compiled, &scratch)?,
            ]
            .join("\n"),
            skeleton: &settings.skeleton.to_html(settings.manifest.sizing)?,
            bridge: bridge.as_deref(),
            module: &wasm,
            engine,
            js_engine: js_engine.as_deref(),
            compress: false,
        };
        let (html, weights) = page.to_html();
        let sources = self.watched(package, &settings, [compiled.sources, styles.inputs, glue.inputs].concat());
        Ok(Built { html, sources, warnings, weights })
    }
}
