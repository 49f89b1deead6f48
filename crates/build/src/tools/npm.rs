//! Pinned npm packages, installed once for each user.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::Command;

use crate::config::settings::Settings;
use crate::error::{Error, Result};
use crate::system::cache;
use crate::system::files;
use crate::system::process;

/// These settings are in a file so that a plain `npm ci` in the folder, which our error suggests, behaves the same.
const NPMRC: &str = "ignore-scripts=true\nlegacy-peer-deps=true\ninclude=optional\naudit=false\nfund=false\n";

/// A `package.json` and its lockfile, whose hashes npm checks.
pub struct Packages {
    /// The name of the folder in which the packages are installed.
    pub name: &'static str,
    /// The text of `package.json`.
    pub manifest: &'static str,
    /// The text of `package-lock.json`.
    pub lockfile: &'static str,
}

pub(crate) const BUNDLER: Packages = Packages {
    name: "bundler",
    manifest: include_str!("../../npm/bundler/package.json"),
    lockfile: include_str!("../../npm/bundler/package-lock.json"),
};

pub(crate) const BINARYEN: Packages = Packages {
    name: "binaryen",
    manifest: include_str!("../../npm/binaryen/package.json"),
    lockfile: include_str!("../../npm/binaryen/package-lock.json"),
};

pub(crate) const HASHES: Packages = Packages {
    name: "hashes",
    manifest: include_str!("../../npm/hashes/package.json"),
    lockfile: include_str!("../../npm/hashes/package-lock.json"),
};

pub(crate) const TAILWIND: Packages = Packages {
    name: "tailwind",
    manifest: include_str!("../../npm/tailwind/package.json"),
    lockfile: include_str!("../../npm/tailwind/package-lock.json"),
};

impl Packages {
    /// Installs the packages unless they are there, and returns their `node_modules`.
    pub fn install(&self) -> Result<PathBuf> {
        let folder = self.folder()?;
        let modules = folder.join("node_modules");
        if self.is_installed() {
            return Ok(modules);
        }
        let _sole_installer = files::lock(&folder, &|_| ())?;
        if self.is_installed() {
            return Ok(modules);
        }

        files::write(&folder.join("package.json"), self.manifest)?;
        files::write(&folder.join("package-lock.json"), self.lockfile)?;
        files::write(&folder.join(".npmrc"), NPMRC)?;
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        // npm's own retries would keep an offline user waiting for minutes.
        npm.current_dir(&folder).args(["ci", "--prefer-offline", "--fetch-retries=1", "--fetch-retry-mintimeout=1000"]);
        if std::env::var("CARGO_NET_OFFLINE").is_ok_and(|offline| offline == "true") {
            npm.arg("--offline");
        }
        let output = process::output(&mut npm)?;
        if !output.status.success() {
            return Err(Error::Install {
                what: format!("the npm packages for mcp-widget's {}", self.name),
                command: format!("npm ci --prefix \"{}\"", folder.display()),
                output: process::complaint(&output),
            });
        }
        Ok(modules)
    }

    fn folder(&self) -> Result<PathBuf> {
        let version = cache::digest(&[self.lockfile.as_bytes(), OS.as_bytes(), ARCH.as_bytes()]);
        Ok(cache::user_folder()?.join("npm").join(format!("{}-{version}", self.name)))
    }

    fn is_installed(&self) -> bool {
        // npm writes this file last, so an interrupted install lacks it.
        self.folder().is_ok_and(|folder| folder.join("node_modules/.package-lock.json").exists())
    }
}

/// Reports that a build with these settings will start by waiting for npm, if it will.
pub(crate) fn announce_installs(settings: &Settings, report: &dyn Fn(&str)) {
    if !BUNDLER.is_installed() || (settings.tailwind_sources.is_some() && !TAILWIND.is_installed()) {
        report("installing the builder's npm packages, which is done once");
    }
}
