use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};

use crate::config::settings;
use crate::error::{Error, Result};
use crate::system::process;
use crate::tools::cargo::run_cargo;
use crate::tools::toolchain::{self, TARGET, Toolchain};

/// A cargo workspace that contains widgets, for building them outside a build script.
///
/// ```no_run
/// use mcp_widget_build::{Overrides, Workspace};
///
/// let workspace = Workspace::open(".")?;
/// for widget in workspace.widgets() {
///     let built = workspace.build(widget, &Overrides::default())?;
///     println!("{widget} has {} bytes", built.html.len());
/// }
/// # Ok::<(), mcp_widget_build::Error>(())
/// ```
pub struct Workspace {
    pub(crate) metadata: Metadata,
    pub(crate) toolchain: Toolchain,
    /// Whether cargo must leave `Cargo.lock` as it is.
    pub(crate) is_locked: bool,
    pub(crate) report: Box<dyn Fn(&str) + Send + Sync>,
}

impl Workspace {
    /// Opens the workspace that `folder` belongs to, and installs Rust's WebAssembly target if it is missing.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Self::read(folder.as_ref(), false, Box::new(|_| ()))
    }

    /// Opens a workspace as [`open`](Self::open) does, but fails instead of changing `Cargo.lock`, like `--locked`.
    pub fn open_locked(folder: impl AsRef<Path>) -> Result<Self> {
        Self::read(folder.as_ref(), true, Box::new(|_| ()))
    }

    /// Opens a workspace with a [progress callback](Self::with_progress), which also hears what opening waits for.
    pub fn open_with_progress(folder: impl AsRef<Path>, report: impl Fn(&str) + Send + Sync + 'static) -> Result<Self> {
        Self::read(folder.as_ref(), false, Box::new(report))
    }

    fn read(folder: &Path, is_locked: bool, report: Box<dyn Fn(&str) + Send + Sync>) -> Result<Self> {
        crate::system::files::at(folder, folder.metadata())?;
        let mut cargo = toolchain::cargo();
        cargo.current_dir(folder).args(["metadata", "--format-version=1", "--filter-platform", TARGET]);
        cargo.args(is_locked.then_some("--locked"));
        let mut json = String::new();
        let output = run_cargo(&mut cargo, &report, &mut |line| json.push_str(line))?;
        if !output.status.success() {
            return Err(Error::Tool { tool: "cargo metadata", output: process::complaint(&output) });
        }
        let metadata = MetadataCommand::parse(json).map_err(Error::from_tool("cargo metadata"))?;
        Ok(Self { metadata, toolchain: Toolchain::prepare(folder, &report)?, is_locked, report })
    }

    /// Sets a callback that receives a short description of each step of a build.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { report: Box::new(report), ..self }
    }

    /// Returns the names of the members that have a `[package.metadata.mcp-widget]` table.
    pub fn widgets(&self) -> Vec<&str> {
        let members = self.metadata.workspace_packages().into_iter();
        members.filter(|package| package.metadata.get(settings::TABLE).is_some()).map(|it| it.name.as_str()).collect()
    }

    #[doc(hidden)]
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    pub(crate) fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Returns the folder for widget builds. It is separate from the outer build's folders, which are locked while a
    /// build script runs. All widgets and outer profiles share it, so their dependencies compile once.
    pub(crate) fn build_folder(&self) -> PathBuf {
        self.metadata.target_directory.join("mcp-widget").into()
    }

    #[doc(hidden)]
    pub fn member(&self, name: &str) -> Result<&Package> {
        let members = self.metadata.workspace_packages();
        members.iter().copied().find(|package| package.name == name).ok_or_else(|| {
            let widgets = self.widgets();
            Error::Settings(format!(
                "`{name}` is not a package of this workspace, whose widgets are {widgets:?}. Check the name, or add \
                 the widget's folder to `workspace.members` in {}.",
                self.root().join("Cargo.toml").display()
            ))
        })
    }

    /// Returns `package` and all of its transitive dependencies, except development ones.
    #[doc(hidden)]
    pub fn closure<'a>(&'a self, package: &'a Package) -> Vec<&'a Package> {
        self.reachable(package, |kind, _| kind != DependencyKind::Development)
    }

    /// Returns `package` and the crates that are linked into it, following only the packages that are `accepted`.
    pub(crate) fn linked<'a>(&'a self, package: &'a Package, accepted: impl Fn(&Package) -> bool) -> Vec<&'a Package> {
        let is_macro = |package: &Package| package.targets.iter().any(|target| target.is_proc_macro());
        self.reachable(package, |kind, next| kind == DependencyKind::Normal && !is_macro(next) && accepted(next))
    }

    fn reachable<'a>(
        &'a self,
        package: &'a Package,
        follows: impl Fn(DependencyKind, &Package) -> bool,
    ) -> Vec<&'a Package> {
        let nodes = self.metadata.resolve.as_ref().map_or(&[][..], |resolve| &resolve.nodes);
        let mut seen = BTreeSet::new();
        let mut pending = vec![&package.id];
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            for edge in nodes.iter().filter(|node| node.id == *id).flat_map(|node| &node.deps) {
                if edge.dep_kinds.iter().any(|dependency| follows(dependency.kind, &self.metadata[&edge.pkg])) {
                    pending.push(&edge.pkg);
                }
            }
        }
        self.metadata.packages.iter().filter(|package| seen.contains(&package.id)).collect()
    }
}

pub(crate) fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}
