//! Reads a workspace's packages, and decides where a new widget belongs.

use std::path::{Path, PathBuf};

use anyhow::Context;
use cargo_metadata::{Dependency, DependencyKind, Metadata, MetadataCommand, Package};
use heck::ToTitleCase;

use crate::sdk::{self, Sdk};
use crate::template::{Names, PERSON_OF_NAME};

pub struct Layout(Metadata);

impl Layout {
    /// Reads the workspace without resolving dependencies, so it needs no network and leaves `Cargo.lock` alone.
    pub fn read() -> anyhow::Result<Self> {
        let advice = "cargo cannot read a workspace here. To start one, run `cargo mcp-widget new`";
        MetadataCommand::new().no_deps().exec().map(Self).context(advice)
    }

    pub fn root(&self) -> &Path {
        self.0.workspace_root.as_std_path()
    }

    /// Whether a member or one of its dependencies has this name, treating `-` and `_` as equal.
    pub fn has_package(&self, name: &str) -> bool {
        let members = self.0.packages.iter().map(|package| package.name.as_str());
        let needed =
            self.dependencies().map(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name).as_str());
        members.chain(needed).any(|other| other.replace('_', "-") == name.replace('_', "-"))
    }

    /// Returns the only package that depends on mcp-widget-server. Of several, it returns the root package if that is
    /// one.
    pub fn server(&self) -> Option<&Package> {
        let is_server = |it: &Dependency| it.name == "mcp-widget-server" && it.kind == DependencyKind::Normal;
        let servers: Vec<_> =
            self.0.packages.iter().filter(|package| package.dependencies.iter().any(is_server)).collect();
        match servers[..] {
            [only] => Some(only),
            _ => servers.into_iter().find(|package| package.manifest_path == self.root().join("Cargo.toml")),
        }
    }

    /// Returns the source of the SDK's crates in this workspace. A contract must use the same source, or its `Tool`
    /// would be a different trait from the server's.
    pub fn sdk(&self) -> anyhow::Result<Option<Sdk>> {
        let ours = self.dependencies().find(|dependency| sdk::is_ours(&dependency.name));
        ours.map(|dependency| Sdk::of_dependency(dependency, self.root())).transpose()
    }

    pub fn names_for(&self, widget: &str) -> Names {
        let folder = self.usual_folder().join(widget);
        let steps: Vec<_> = folder.iter().map(|step| step.to_string_lossy()).collect();
        Names {
            widget: widget.into(),
            widget_folder: steps.join("/"),
            contract: format!("{widget}-contract"),
            tool: format!("show_{}", widget.replace('-', "_")),
            title: widget.to_title_case(),
            uri: format!("ui://{widget}/index.html"),
            input_of_name: PERSON_OF_NAME,
        }
    }

    /// Returns the folder that holds the most widgets, or the most packages if there are no widgets.
    fn usual_folder(&self) -> PathBuf {
        let widgets: Vec<_> = self.0.packages.iter().filter(|it| it.metadata.get("mcp-widget").is_some()).collect();
        let models = if widgets.is_empty() { self.0.packages.iter().collect() } else { widgets };
        let folders: Vec<_> = models
            .iter()
            .filter_map(|package| package.manifest_path.strip_prefix(self.root()).ok()?.parent()?.parent())
            .collect();
        let count = |folder| folders.iter().filter(|other| **other == folder).count();
        folders.iter().max_by_key(|folder| count(**folder)).map(PathBuf::from).unwrap_or_default()
    }

    fn dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.0.packages.iter().flat_map(|package| &package.dependencies)
    }
}
