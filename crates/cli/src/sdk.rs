//! The source from which a project gets the SDK's crates.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, bail, ensure};
use cargo_metadata::Dependency;
use reqwest::Url;
use serde_json::{Value, json};

const COMMAND: &str = env!("CARGO_PKG_NAME");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each crate, and its folder in the repository.
const CRATES: [(&str, &str); 10] = [
    ("mcp-widget", "crates/app"),
    ("mcp-widget-build", "crates/build"),
    ("mcp-widget-data", "crates/data"),
    ("mcp-widget-diff", "crates/diff"),
    ("mcp-widget-egui", "crates/egui"),
    ("mcp-widget-job", "crates/job"),
    ("mcp-widget-leptos", "crates/leptos"),
    ("mcp-widget-preview", "www"),
    ("mcp-widget-protocol", "crates/protocol"),
    ("mcp-widget-server", "crates/server"),
];

pub enum Sdk {
    Checkout(PathBuf),
    /// A folder with the unpacked output of `cargo package`.
    Packages(PathBuf),
    Git {
        url: String,
        /// `rev`, `tag` or `branch`, and its value.
        reference: Option<(String, String)>,
    },
    Registry {
        version: String,
    },
}

impl Sdk {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        // Cargo does not accept the `git@host:path` form, so it is converted to an `ssh://` URL.
        let ssh = text.strip_prefix("git@").map(|rest| format!("ssh://git@{}", rest.replacen(':', "/", 1)));
        if let Some(address) = ssh.or(text.contains("://").then(|| text.into())) {
            let (url, rev) = address.split_once('#').map_or((&*address, None), |(url, rev)| (url, Some(rev)));
            return Ok(Self::at_commit(url, rev));
        }
        Self::in_folder(&std::path::absolute(text)?).with_context(|| {
            format!("{text} does not hold mcp-widget. Give --sdk the root of its repository, or a git URL")
        })
    }

    pub fn of_this_command() -> anyhow::Result<Self> {
        match installed_from().as_deref().and_then(|source| source.split_once('+')) {
            Some(("git", source)) => {
                let (url, rev) = source.rsplit_once('#').unzip();
                return Ok(Self::at_commit(url.unwrap_or(source).split('?').next().unwrap_or_default(), rev));
            }
            Some(("registry" | "sparse", _)) => return Ok(Self::Registry { version: VERSION.into() }),
            _ => {}
        }
        let source = Path::new(env!("CARGO_MANIFEST_DIR"));
        match source.ancestors().skip(1).take(2).find_map(Self::in_folder) {
            Some(sdk) => Ok(sdk),
            None => {
                bail!("this command was built in {}, which is gone. Give --sdk a path or git URL", source.display())
            }
        }
    }

    /// The source of one of our crates that the workspace at `root` uses.
    pub fn of_dependency(dependency: &Dependency, root: &Path) -> anyhow::Result<Self> {
        if let Some(folder) = &dependency.path {
            let sdk = folder.as_std_path().ancestors().skip(1).take(2).find_map(Self::in_folder);
            return match sdk.with_context(|| format!("{folder} is not part of a whole copy of mcp-widget"))? {
                // A relative path also works on other machines.
                Self::Checkout(folder) => Ok(Self::Checkout(pathdiff::diff_paths(&folder, root).unwrap_or(folder))),
                other => Ok(other),
            };
        }
        let Some(address) = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+")) else {
            ensure!(dependency.registry.is_none(), "{} comes from a registry that `add` cannot name", dependency.name);
            return Ok(Self::Registry { version: dependency.req.to_string().trim_start_matches('^').into() });
        };
        let mut url = Url::parse(address)?;
        let reference = url.query_pairs().into_owned().next();
        url.set_query(None);
        Ok(Self::Git { url: url.into(), reference })
    }

    fn at_commit(url: &str, commit: Option<&str>) -> Self {
        Self::Git { url: url.into(), reference: commit.map(|commit| ("rev".into(), commit.into())) }
    }

    fn in_folder(folder: &Path) -> Option<Self> {
        let has = |path: &str| folder.join(path).join("Cargo.toml").is_file();
        if CRATES.iter().all(|(_, path)| has(path)) {
            return Some(Self::Checkout(folder.into()));
        }
        CRATES.iter().all(|(name, _)| has(&format!("{name}-{VERSION}"))).then(|| Self::Packages(folder.into()))
    }

    pub fn is_local(&self) -> bool {
        matches!(self, Self::Checkout(_) | Self::Packages(_))
    }

    /// Returns the TOML value with which a manifest depends on the crate `name`.
    pub fn dependency(&self, name: &str) -> String {
        // JSON is used for quoting, because a JSON string is also a valid TOML string.
        match self {
            Self::Checkout(root) => {
                let folder = CRATES.iter().find(|(other, _)| *other == name).map_or("", |(_, folder)| folder);
                at(&root.join(folder))
            }
            Self::Git { url, reference: None } => format!("{{ git = {} }}", json!(url)),
            Self::Git { url, reference: Some((kind, value)) } => {
                format!("{{ git = {}, {kind} = {} }}", json!(url), json!(value))
            }
            Self::Registry { version } => format!("{{ version = {} }}", json!(version)),
            Self::Packages(_) => format!("{{ version = \"{VERSION}\" }}"),
        }
    }

    /// Returns the entries of `[patch.crates-io]`. Packaged crates need them, because they depend on each other by
    /// version alone.
    pub fn patches(&self) -> Vec<(&'static str, String)> {
        let Self::Packages(folder) = self else { return Vec::new() };
        CRATES.iter().map(|(name, _)| (*name, at(&unpacked(folder, name)))).collect()
    }

    /// Returns the SDK's lines for the end of `[workspace.dependencies]`, followed by `[patch.crates-io]` if needed.
    pub fn to_toml(&self) -> String {
        let mut lines = Vec::from(CRATES.map(|(name, _)| format!("{name} = {}", self.dependency(name))));
        if let Self::Packages(_) = self {
            lines.push("\n[patch.crates-io]".into());
            lines.extend(self.patches().iter().map(|(name, source)| format!("{name} = {source}")));
        }
        lines.join("\n")
    }

    /// A line for a POSIX shell that installs this command from the same source.
    pub fn install_command(&self) -> anyhow::Result<String> {
        let mut words = Vec::from(["cargo", "install", "--locked"].map(String::from));
        match self {
            Self::Checkout(root) => words.extend(["--path".into(), root.join("crates/cli").display().to_string()]),
            Self::Git { url, reference } => {
                words.extend(["--git".into(), url.clone()]);
                words.extend(reference.iter().flat_map(|(kind, value)| [format!("--{kind}"), value.clone()]));
                words.push(COMMAND.into());
            }
            Self::Registry { version } => words.push(format!("{COMMAND}@{version}")),
            Self::Packages(folder) => {
                // `--locked` is removed, because a package's lockfile does not include the patches.
                words.pop();
                words.extend(["--path".into(), unpacked(folder, COMMAND).display().to_string()]);
                for (name, _) in CRATES {
                    let path = json!(unpacked(folder, name).to_string_lossy());
                    words.extend(["--config".into(), format!("patch.crates-io.{name}.path={path}")]);
                }
            }
        }
        Ok(shlex::try_join(words.iter().map(String::as_str))?)
    }
}

pub fn is_ours(name: &str) -> bool {
    CRATES.iter().any(|(ours, _)| *ours == name)
}

fn at(folder: &Path) -> String {
    // A manifest is also read on other systems, and only Windows takes both kinds of slash.
    let path = folder.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    format!("{{ path = {} }}", json!(path))
}

fn unpacked(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}-{VERSION}"))
}

/// The source that `cargo install` has recorded, such as `git+URL#COMMIT`.
fn installed_from() -> Option<String> {
    let record = std::fs::read(std::env::current_exe().ok()?.parent()?.with_file_name(".crates2.json")).ok()?;
    let prefix = format!("{COMMAND} {VERSION} (");
    let record: Value = serde_json::from_slice(&record).ok()?;
    record["installs"].as_object()?.keys().find_map(|key| Some(key.strip_prefix(&prefix)?.strip_suffix(')')?.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_path_is_written_so_that_every_system_reads_it() {
        let sdk = Sdk::Checkout(Path::new("..").join("sdk"));
        assert_eq!(sdk.dependency("mcp-widget"), r#"{ path = "../sdk/crates/app" }"#);
    }
}
