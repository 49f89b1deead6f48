//! Notices that files have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use mcp_widget_build::Workspace;
use walkdir::{DirEntry, WalkDir};

/// What can be part of a build before one has succeeded and named its sources.
const EXTENSIONS: &[&str] = &["rs", "css", "js", "mjs", "cjs", "json", "sql"];
/// A workspace can be large, so the whole of it is read less often than a package's sources.
const SURVEY_INTERVAL: Duration = Duration::from_millis(500);

type Stamp = (SystemTime, u64);

#[derive(Default)]
pub struct Watched {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    seen: Option<BTreeMap<PathBuf, Stamp>>,
    /// The folders that hold whatever could mend a failed build.
    surroundings: Vec<PathBuf>,
    /// What they held before the last build, if it failed, and when they were last compared with that.
    before_failure: Option<(FileStamps, Instant)>,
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
        watched.take_change();
        watched
    }

    /// Runs `build` if something has changed. It gives the files that it read, or nothing if it failed. A failed build
    /// does not say which file is at fault, so all around it are then watched.
    pub fn rebuild(&mut self, build: impl FnOnce() -> Option<Vec<PathBuf>>) {
        if !self.take_change() && !self.may_be_mended() {
            return;
        }
        let start = SystemTime::now();
        self.before_failure = None;
        match build() {
            Some(sources) => self.add(sources, start),
            None => {
                let mut survey = self.survey();
                // What was saved during the build is forgotten, and so counts as changed.
                survey.retain(|_, stamp| !stamp.is_some_and(|stamp| is_since(stamp, start)));
                self.before_failure = Some((survey, Instant::now()));
            }
        }
    }

    pub fn take_change(&mut self) -> bool {
        let found = self.folders.iter().flat_map(|folder| files_in(folder)).filter(|file| is_source(file));
        let files = found.chain(self.files.iter().cloned());
        let now = Some(files.filter_map(|file| stamp(&file).map(|stamp| (file, stamp))).collect());
        std::mem::replace(&mut self.seen, now) != self.seen
    }

    fn may_be_mended(&mut self) -> bool {
        let Some((before, _)) = self.before_failure.take_if(|(_, compared)| compared.elapsed() > SURVEY_INTERVAL)
        else {
            return false;
        };
        let has_changed = self.survey() != before;
        self.before_failure = Some((before, Instant::now()));
        has_changed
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

/// Leaves out what is hidden, installed or built.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_the_authors = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_made = |mark: &str| entry.file_type().is_dir() && entry.path().join(mark).exists();
        let is_build_folder = is_made("CACHEDIR.TAG") || is_made(".rustc_info.json");
        entry.depth() == 0 || !(is_hidden || is_build_folder || entry.file_name() == "node_modules")
    };
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_the_authors).flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path)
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
