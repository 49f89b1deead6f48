//! Bundles the widget's style sheets into one, with every `@import` and `url()` inlined. Tailwind runs before the
//! bundler, and fonts are extracted after it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::config::settings::Settings;
use crate::error::{Error, Result};
use crate::page::fonts;
use crate::page::tailwind;
use crate::system::files;
use crate::tools::esbuild::{self, Bundle};

const BASE: &[(&str, &str)] =
    &[("tokens.css", include_str!("../../page/tokens.css")), ("base.css", include_str!("../../page/base.css"))];

const INLINED: &[&str] =
    &["apng", "avif", "cur", "gif", "ico", "jpeg", "jpg", "otf", "png", "svg", "ttf", "webp", "woff", "woff2"];

pub(crate) struct Styles {
    pub css: String,
    /// The script that adds the fonts that were taken out of `css`.
    pub font_script: String,
    pub inputs: Vec<PathBuf>,
}

pub(crate) fn bundle(settings: &Settings, scratch: &Path) -> Result<Styles> {
    let mut sheets = Vec::new();
    for (name, css) in BASE {
        sheets.push(scratch.join(name));
        files::write(&scratch.join(name), css)?;
    }
    if settings.split {
        sheets.push(scratch.join("parts.css"));
        files::write(&scratch.join("parts.css"), include_str!("../../page/parts.css"))?;
    }
    let own: Vec<_> = settings.styles.iter().map(|sheet| settings.folder.join(sheet)).collect();
    let mut inputs = Vec::new();
    if let Some(sources) = &settings.tailwind_sources {
        let (compiled, read) = tailwind::compile(&own, sources, scratch)?;
        let layers = scratch.join("layers.css");
        files::write(&layers, include_str!("../../page/tailwind-layers.css"))?;
        sheets.insert(0, layers);
        sheets.push(compiled);
        inputs = read;
    } else {
        sheets.extend(own);
    }
    let bundle = inline(&sheets, settings, scratch)?;
    inputs.extend(bundle.inputs);
    let (css, font_script) = fonts::extract(&settings.manifest.name, &bundle.code, scratch)?;
    Ok(Styles { css, font_script, inputs })
}

/// Returns a style sheet that imports `sheets`.
pub(crate) fn imports<'a>(sheets: impl IntoIterator<Item = &'a PathBuf>) -> String {
    // Tailwind reads no escapes in a path, and Windows takes either slash.
    let with_slashes = |sheet: &PathBuf| sheet.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    sheets.into_iter().map(|sheet| format!("@import {};\n", serde_json::json!(with_slashes(sheet)))).collect()
}

fn inline(sheets: &[PathBuf], settings: &Settings, scratch: &Path) -> Result<Bundle> {
    let entry = scratch.join("entry.css");
    files::write(&entry, imports(sheets))?;

    let extensions = INLINED.iter().flat_map(|extension| [extension.to_string(), extension.to_uppercase()]);
    let flags: Vec<_> = extensions.map(|extension| format!("--loader:.{extension}=dataurl")).collect();
    let bundle = esbuild::bundle(&entry, &flags, &settings.folder, scratch)?;

    let declared = settings.manifest.ui.csp.iter().flat_map(|csp| csp.resource_domains.iter().flatten());
    let is_allowed = |url: &str| {
        url.starts_with("data:") || url.starts_with('#') || declared.clone().any(|origin| covers(origin, url))
    };
    match bundle.external.iter().find(|(_, url)| !is_allowed(url)) {
        None => Ok(bundle),
        Some((sheet, url)) => Err(Error::Unsupported(format!(
            "{sheet} of the widget `{}` loads {url}, which hosts will block. Save the file in the crate and refer to \
             it by a relative path, or add its origin to `csp.resource-domains`.",
            settings.manifest.name
        ))),
    }
}

/// Whether a CSP source such as `https://*.example.com` allows `url`.
fn covers(origin: &str, url: &str) -> bool {
    let url_origin = url.splitn(4, ['/', '?', '#']).take(3).collect::<Vec<_>>().join("/");
    match origin.split_once('*') {
        Some((scheme, suffix)) => url_origin.starts_with(scheme) && url_origin.ends_with(suffix),
        None => url_origin == origin,
    }
}

#[cfg(test)]
mod tests {
    use super::covers;

    #[test]
    fn an_origin_covers_only_its_own_urls() {
        assert!(covers("https://a.example", "https://a.example/f.woff2?v=1"));
        assert!(covers("https://*.a.example", "https://cdn.a.example/f.png"));
        assert!(!covers("https://a.example", "https://a.example.org/f.png"));
        assert!(!covers("https://*.a.example", "https://b.example/x.a.example"));
        assert!(!covers("https://a.example", "http://a.example/f.png"));
    }
}
