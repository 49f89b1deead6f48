//! Adds to a widget's glue the npm packages that it imports, from the project's own `node_modules`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::config::settings::Settings;
use crate::error::{Error, Result};
use crate::system::files;
use crate::tools::esbuild::{self, Bundle, CLASSIC_SCRIPT};

/// Glue whose npm imports are not resolved yet. It is cached in this form, because the packages may change while the
/// Rust code does not.
#[derive(Serialize, Deserialize)]
pub(crate) struct Glue {
    code: String,
    imports: BTreeSet<String>,
}

impl Glue {
    pub fn new(source: &str, scratch: &Path) -> Result<Self> {
        let bundle = esbuild::bundle_own_files(source, &["--format=esm", "--pure:FinalizationRegistry"], scratch)?;
        Ok(Self { code: bundle.code, imports: bundle.external.into_iter().map(|(_, module)| module).collect() })
    }

    /// Bundles the glue and its npm packages into one classic script.
    pub fn with_packages(&self, settings: &Settings, scratch: &Path) -> Result<Bundle> {
        let widget = &settings.manifest.name;
        let folder = &settings.folder;
        let mut flags = Vec::from(CLASSIC_SCRIPT.map(String::from));
        for module in &self.imports {
            let name = package_name(module).ok_or_else(|| esbuild::cannot_inline(widget, module))?;
            if !folder.ancestors().any(|above| above.join("node_modules").join(name).is_dir()) {
                return Err(Error::Unsupported(format!(
                    "the widget `{widget}` imports \"{module}\", which is in no `node_modules` in or above its folder, \
                     and so cannot be inlined. Run `npm install {name}` in {}, or in the workspace's root.",
                    folder.display()
                )));
            }
            // esbuild resolves an alias from the working directory, which is the widget's, and not from the build
            // folder.
            flags.push(format!("--alias:{name}={name}"));
        }
        let entry = scratch.join("glue.mjs");
        files::write(&entry, &self.code)?;
        let bundle = esbuild::bundle(&entry, &flags, folder, scratch)?;
        if let Some((_, module)) = bundle.external.first() {
            return Err(esbuild::cannot_inline(widget, module));
        }
        match bundle.inputs.iter().find(|file| file.extension().is_some_and(|extension| extension == "css")) {
            None => Ok(bundle),
            Some(sheet) => Err(Error::Unsupported(format!(
                "a script of the widget `{widget}` imports the style sheet {}, which would be lost. Import a build of \
                 the package that has no styles, and `@import` the sheet in one of the widget's `styles`.",
                sheet.display()
            ))),
        }
    }
}

/// Returns the npm package of an import, or `None` for a URL or a path.
fn package_name(module: &str) -> Option<&str> {
    if module.contains(':') || module.starts_with(['.', '/', '#']) {
        return None;
    }
    let end = module.match_indices('/').nth(usize::from(module.starts_with('@')));
    Some(end.map_or(module, |(at, _)| &module[..at]))
}

/// The folders of the packages that these files are in.
pub(crate) fn packages_of<'a>(files: impl Iterator<Item = &'a PathBuf>) -> BTreeSet<&'a Path> {
    let is_package = |folder: &&Path| {
        let parent = folder.parent().filter(|parent| parent.ends_with("node_modules"));
        let scope = folder
            .parent()
            .filter(|scope| scope.file_name().is_some_and(|name| name.to_string_lossy().starts_with('@')));
        parent.or(scope).is_some() && folder.join("package.json").is_file()
    };
    files.filter_map(|file| file.ancestors().find(is_package)).collect()
}

#[cfg(test)]
mod tests {
    use super::package_name;

    #[test]
    fn a_package_is_named_without_its_file() {
        let modules = ["d3", "d3/src/a.js", "@a/b", "@a/b/c", "https://a.example/b.js", "node:fs", "./a.js"];
        assert_eq!(modules.map(package_name), [Some("d3"), Some("d3"), Some("@a/b"), Some("@a/b"), None, None, None]);
    }
}
