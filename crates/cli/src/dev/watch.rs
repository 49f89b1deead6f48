//! Finds the files that have changed, by comparing their dates and sizes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mcp_widget_build::Workspace;
use walkdir::{DirEntry, WalkDir};

/// What can be part of a build before one has succeeded and named its sources.
const EXTENSIONS: &[&str] = &["rs", "css", "js", "mjs", "cjs", "json", "sql"];

type Stamp = (SystemTime, u64);

#[derive(Default)]
pub struct Watched {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    seen: Option<BTreeMap<PathBuf, Stamp>>,
    /// The folders that hold whatever could mend a failed build.
    surroundings: Vec<PathBuf>,
    /// What they held before the last build, if it failed.
    before_failure: Option<FileStamps>,
}

/// Every file, with the stamp of those that look like source. A log or a database must not start a build as it grows.
type FileStamps = BTreeMap<PathBuf, Option<Stamp>>;

impl Watched {
    /// The source folders of a package and of the local ones that it needs. At first it counts as changed.
    pub fn package(workspace: &Workspace, name: &str) -> Self {
        let root = &workspace.metadata().workspace_root;
        let mut watched = Self { surroundings: vec![root.into()], ..Self::default() };
        let packages = workspace.member(name).map(|package| workspace.closure(package)).unwrap_or_default();
        for package in packages.into_iter().filter(|package| package.source.is_none()) {
            let outside = package.manifest_path.parent().filter(|folder| !folder.starts_with(root));
            watched.surroundings.extend(outside.map(PathBuf::from));
            for target in package.targets.iter().filter(|it| !it.is_test() && !it.is_example() && !it.is_bench()) {
                match target.src_path.parent().filter(|folder| !folder.join("Cargo.toml").exists()) {
                    Some(folder) => watched.folders.push(folder.into()),
                    // The folder of a build script also holds other packages, and `target`.
                    None => watched.files.push(target.src_path.clone().into()),
                }
            }
        }
        watched
    }

    pub fn manifests(workspace: &Workspace) -> Self {
        let metadata = workspace.metadata();
        let members = metadata.workspace_packages().into_iter().map(|package| package.manifest_path.clone());
        let shared = ["Cargo.toml", ".cargo/config.toml"].map(|file| metadata.workspace_root.join(file));
        let mut watched = Self { files: members.chain(shared).map(Into::into).collect(), ..Self::default() };
        watched.take_changes();
        watched
    }

    /// Runs `build` if something has changed.
    ///
    /// `build` gets the changed files as far as they are known, and gives the files that it read, or nothing if it
    /// failed. A failed build does not say which file is at fault, so all around it are then watched.
    pub fn rebuild(&mut self, build: impl FnOnce(&[PathBuf]) -> Option<Vec<PathBuf>>) {
        let may_be_mended = || self.before_failure.as_ref().is_some_and(|before| *before != self.survey());
        let is_due = self.seen.is_none() || may_be_mended();
        let changed = self.take_changes();
        if changed.is_empty() && !is_due {
            return;
        }
        let start = SystemTime::now();
        self.before_failure = None;
        match build(&changed) {
            Some(sources) => self.add(sources, start),
            None => {
                let mut survey = self.survey();
                // What was saved during the build is forgotten, and so counts as changed.
                survey.retain(|_, stamp| !stamp.is_some_and(|stamp| is_since(stamp, start)));
                self.before_failure = Some(survey);
            }
        }
    }

    /// Returns the files that were added, changed or removed since the last call.
    pub fn take_changes(&mut self) -> Vec<PathBuf> {
        let found = self.folders.iter().flat_map(|folder| files_in(folder)).filter(|file| is_source(file));
        let files = found.chain(self.files.iter().cloned());
        let now: BTreeMap<_, _> = files.filter_map(|file| stamp(&file).map(|stamp| (file, stamp))).collect();
        let before = self.seen.replace(now.clone()).unwrap_or_default();
        let all: BTreeSet<_> = before.keys().chain(now.keys()).collect();
        all.into_iter().filter(|file| before.get(*file) != now.get(*file)).cloned().collect()
    }

    /// Returns each folder in which a change matters.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let surroundings = self.surroundings.iter().filter(|_| self.before_failure.is_some());
        let entries = self.folders.iter().chain(surroundings).flat_map(|folder| entries_in(folder));
        let nested = entries.filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path);
        // A file's folder may be yet to be made.
        let holders = self.files.iter().filter_map(|file| file.ancestors().find(|folder| folder.is_dir()));
        nested.chain(holders.map(PathBuf::from))
    }

    fn survey(&self) -> FileStamps {
        let files = self.surroundings.iter().flat_map(|folder| files_in(folder));
        files.map(|file| (file.clone(), stamp(&file).filter(|_| is_source(&file)))).collect()
    }

    /// A file that was saved since `start` gets no new stamp, and so counts as changed.
    fn add(&mut self, files: Vec<PathBuf>, start: SystemTime) {
        for file in files.into_iter().filter(|file| !file.ends_with("Cargo.toml") && !file.ends_with("Cargo.lock")) {
            if let Some(seen) = self.seen.as_mut().filter(|seen| !seen.contains_key(&file)) {
                seen.extend(stamp(&file).filter(|stamp| !is_since(*stamp, start)).map(|stamp| (file.clone(), stamp)));
                self.files.push(file);
            }
        }
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    entries_in(folder).filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path)
}

/// Leaves out what is hidden, installed or built.
fn entries_in(folder: &Path) -> impl Iterator<Item = DirEntry> {
    let is_the_authors = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_made = |mark: &str| entry.file_type().is_dir() && entry.path().join(mark).exists();
        let is_build_folder = is_made("CACHEDIR.TAG") || is_made(".rustc_info.json");
        entry.depth() == 0 || !(is_hidden || is_build_folder || entry.file_name() == "node_modules")
    };
    WalkDir::new(folder).into_iter().filter_entry(is_the_authors).flatten()
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
}

fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A date in the future comes from another machine's clock, and would count at every build.
fn is_since((modified, _): Stamp, start: SystemTime) -> bool {
    (start..=SystemTime::now()).contains(&modified)
}
