//! The short way to a page, for `cargo mcp-widget dev`.

use crate::bridge::OfficialBundle;
use crate::error::Result;
use crate::page::Page;
use crate::settings::{Engine, Settings};
use crate::{Built, Overrides, Workspace, assets, bindgen, compile, files, link, loader, styles};

impl Workspace {
    /// Builds a widget quickly: unoptimized, uncompressed, for WebAssembly alone, and with function names in its panics.
    /// It is for previews, and far too large to ship.
    pub fn draft(&self, package: &str) -> Result<Built> {
        let (name, package) = (package, self.member(package)?);
        let settings = Settings::resolve(package, &Overrides::default())?;
        let _sole_builder = files::lock(&self.build_folder())?;
        let scratch = self.build_folder().join("drafts").join(name);

        let styles = styles::bundle(&settings, &scratch)?;
        let bridge = OfficialBundle::install(settings.bridge)?.map(|bundle| bundle.script(&scratch)).transpose()?;
        let compiled = compile::compile(self, package, compile::DRAFT)?;
        let (wasm, origins) = link::shorten_imports(name, &bindgen::generate(self, &compiled, &scratch)?)?;
        let glue = link::glue(name, &wasm, &origins, &scratch)?;
        let page = Page {
            manifest: &settings.manifest,
            notices: "",
            css: &styles.code,
            loader: &loader::script(name, &compiled, &scratch)?,
            glue: &[
                include_str!("../js/draft.js").into(),
                bridge.unwrap_or_default(),
                assets::script(&settings)?,
                glue,
            ]
            .join("\n"),
            module: &wasm,
            engine: Engine::Wasm,
            js_engine: None,
            compress: false,
        };
        let (html, weights) = page.to_html();
        let sources = self.watched(package, &settings, [compiled.sources, styles.inputs].concat());
        Ok(Built { html, sources, warnings: Vec::new(), weights })
    }
}
