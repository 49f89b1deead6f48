//! The official ext-apps bundle, as a script that sets `globalThis.ExtApps`.

use std::path::{Path, PathBuf};

use crate::cache::memoize;
use crate::error::Result;
use crate::settings::Bridge;
use crate::{esbuild, files, npm};

pub(crate) struct OfficialBundle {
    pub version: &'static str,
    /// The installed npm package.
    pub folder: PathBuf,
}

impl OfficialBundle {
    pub fn install(bridge: Bridge) -> Result<Option<Self>> {
        let (alias, version) = match bridge {
            Bridge::ExtApps => ("ext-apps-1", "1.7.5"),
            Bridge::ExtApps2 => ("ext-apps-2", "2.2.0"),
            Bridge::Native => return Ok(None),
        };
        Ok(Some(Self { version, folder: npm::BUNDLER.install()?.join(alias) }))
    }

    pub fn script(&self, scratch: &Path) -> Result<String> {
        memoize(&scratch.join(format!("{}.cache", self.version)), &[], || self.bundle(scratch))
    }

    fn bundle(&self, scratch: &Path) -> Result<String> {
        let entry = scratch.join("ext-apps.js");
        files::write(&entry, include_str!("../js/ext-apps.js"))?;
        let no_eval = scratch.join("no-eval.js");
        files::write(&no_eval, include_str!("../js/no-eval.js"))?;
        let flags = [
            "--format=iife",
            "--charset=utf8",
            "--alias:ext-apps=./dist/src/app-with-deps.js",
            "--supported:template-literal=false",
            &format!("--inject:{}", no_eval.display()),
        ];
        Ok(esbuild::bundle(&entry, &flags.map(String::from), &self.folder, scratch)?.code)
    }
}
