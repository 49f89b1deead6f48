//! Bundles the official ext-apps code as a script that sets `globalThis.ExtApps`.
//!
//! `js/mark-pure.mjs` lets the bundler drop the schemas that nothing refers to, and removes their descriptions.

use std::path::{Path, PathBuf};

use crate::config::settings::Bridge;
use crate::error::Result;
use crate::system::cache::memoize;
use crate::system::files;
use crate::system::process;
use crate::tools::esbuild;
use crate::tools::npm;

pub(crate) struct OfficialBundle {
    pub version: &'static str,
    /// The installed npm package.
    pub folder: PathBuf,
    /// The file to bundle. Version 2 is bundled here with its dependencies, which is smaller than the package's own
    /// bundle.
    entry: &'static str,
}

impl OfficialBundle {
    pub fn install(bridge: Bridge) -> Result<Option<Self>> {
        let (alias, version, entry) = match bridge {
            Bridge::ExtApps => ("ext-apps-1", "1.7.5", "app-with-deps.js"),
            Bridge::ExtApps2 => ("ext-apps-2", "2.2.0", "app.js"),
            Bridge::Native => return Ok(None),
        };
        Ok(Some(Self { version, folder: npm::BUNDLER.install()?.join(alias), entry }))
    }

    pub fn script(&self, scratch: &Path) -> Result<String> {
        memoize(&scratch.join(format!("{}.cache", self.version)), &[], || {
            let module = scratch.join("ext-apps-module.js");
            files::write(&module, self.bundle(scratch)?)?;
            files::write(&module, self.mark_pure(&module, scratch)?)?;
            let flags: Vec<_> =
                esbuild::CLASSIC_SCRIPT.iter().chain(&["--charset=utf8"]).map(|&it| it.into()).collect();
            Ok(esbuild::bundle(&module, &flags, scratch, scratch)?.code)
        })
    }

    fn bundle(&self, scratch: &Path) -> Result<String> {
        let entry = scratch.join("ext-apps.js");
        files::write(&entry, include_str!("../../js/ext-apps.js"))?;
        let no_eval = scratch.join("no-eval.js");
        files::write(&no_eval, include_str!("../../js/no-eval.js"))?;
        let flags = [
            "--format=esm".into(),
            format!("--alias:ext-apps=./dist/src/{}", self.entry),
            format!("--inject:{}", no_eval.display()),
        ];
        Ok(esbuild::bundle(&entry, &flags, &self.folder, scratch)?.code)
    }

    fn mark_pure(&self, module: &Path, scratch: &Path) -> Result<String> {
        let program = scratch.join("mark-pure.mjs");
        files::write(&program, include_str!("../../js/mark-pure.mjs"))?;
        process::run("acorn", process::node(&program).arg(module).arg(self.folder.with_file_name("acorn")))
    }
}
