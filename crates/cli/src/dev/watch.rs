//! Notices that files have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mcp_widget_build::Workspace;
use walkdir::WalkDir;

/// What can be part of a build before one has succeeded and named its sources.
const EXTENSIONS: &[&str] = &["rs", "css", "js", "sql"];

type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

#[derive(Default)]
pub struct Watched {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    seen: Option<Stamps>,
}

impl Watched {
    /// The source folders of a package and of the local ones that it needs. At first it counts as changed.
    pub fn package(workspace: &Workspace, name: &str) -> Self {
        let packages = workspace.member(name).map(|package| workspace.closure(package)).unwrap_or_default();
        let targets =
            packages.into_iter().filter(|package| package.source.is_none()).flat_map(|package| &package.targets);
        let mut watched = Self::default();
        for target in targets.filter(|target| !target.is_test() && !target.is_example() && !target.is_bench()) {
            match target.src_path.parent().filter(|folder| !folder.join("Cargo.toml").exists()) {
                Some(folder) => watched.folders.push(folder.into()),
                // The folder of a build script also holds other packages, and `target`.
                None => watched.files.push(target.src_path.clone().into()),
            }
        }
        watched
    }

    pub fn manifests(workspace: &Workspace) -> Self {
        let metadata = workspace.metadata();
        let members = metadata.workspace_packages().into_iter().map(|package| package.manifest_path.clone());
        let files = members.chain([metadata.workspace_root.join("Cargo.toml")]).map(Into::into).collect();
        let mut watched = Self { files, ..Self::default() };
        watched.take_change();
        watched
    }

    /// A file that was already watched keeps its old stamp, so a save during the build is not missed.
    pub fn add(&mut self, files: Vec<PathBuf>) {
        for file in files.into_iter().filter(|file| !file.ends_with("Cargo.toml") && !file.ends_with("Cargo.lock")) {
            if let Some(seen) = self.seen.as_mut().filter(|seen| !seen.contains_key(&file)) {
                seen.extend(stamp(&file));
                self.files.push(file);
            }
        }
    }

    pub fn take_change(&mut self) -> bool {
        let is_source = |path: &PathBuf| {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !is_hidden && path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
        };
        let found =
            self.folders.iter().flat_map(WalkDir::new).flatten().map(|entry| entry.into_path()).filter(is_source);
        let now = Some(found.chain(self.files.iter().cloned()).filter_map(|path| stamp(&path)).collect());
        std::mem::replace(&mut self.seen, now) != self.seen
    }
}

fn stamp(path: &Path) -> Option<(PathBuf, (SystemTime, u64))> {
    let metadata = path.metadata().ok()?;
    Some((path.into(), (metadata.modified().ok()?, metadata.len())))
}
