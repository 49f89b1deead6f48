//! Where a new project gets our crates.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde_json::{Value, json};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each crate, and its folder in the repository.
const CRATES: [(&str, &str); 6] = [
    ("mcp-widget", "crates/app"),
    ("mcp-widget-build", "crates/build"),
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
        rev: Option<String>,
    },
    Registry,
}

impl Sdk {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        // Cargo takes `git@host:path` only as a URL.
        let ssh = text.strip_prefix("git@").map(|rest| format!("ssh://git@{}", rest.replacen(':', "/", 1)));
        if let Some(address) = ssh.or(text.contains("://").then(|| text.into())) {
            let (url, rev) = address.split_once('#').map_or((&*address, None), |(url, rev)| (url, Some(rev.into())));
            return Ok(Self::Git { url: url.into(), rev });
        }
        Self::in_folder(&std::path::absolute(text)?).with_context(|| {
            format!("{text} does not hold mcp-widget. Give --sdk the root of its repository, or a git URL")
        })
    }

    pub fn of_this_command() -> anyhow::Result<Self> {
        match installed_from().as_deref().and_then(|source| source.split_once('+')) {
            Some(("git", source)) => {
                let (url, rev) = source.rsplit_once('#').unzip();
                return Ok(Self::Git {
                    url: url.unwrap_or(source).split('?').take(1).collect(),
                    rev: rev.map(Into::into),
                });
            }
            Some(("registry" | "sparse", _)) => return Ok(Self::Registry),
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

    fn in_folder(folder: &Path) -> Option<Self> {
        let has = |path: &str| folder.join(path).join("Cargo.toml").is_file();
        if CRATES.iter().all(|(_, path)| has(path)) {
            return Some(Self::Checkout(folder.into()));
        }
        CRATES.iter().all(|(name, _)| has(&format!("{name}-{VERSION}"))).then(|| Self::Packages(folder.into()))
    }

    /// The end of `[workspace.dependencies]`.
    pub fn to_toml(&self) -> String {
        let lines = |source: &dyn Fn(&str, &str) -> String| {
            CRATES.map(|(name, path)| format!("{name} = {{ {} }}", source(name, path))).join("\n")
        };
        // A JSON string is a TOML string.
        let at = |folder: PathBuf| format!("path = {}", json!(folder.to_string_lossy()));
        let versions = lines(&|_, _| format!("version = \"{VERSION}\""));
        match self {
            Self::Checkout(root) => lines(&|_, path| at(root.join(path))),
            Self::Git { url, rev: None } => lines(&|_, _| format!("git = {}", json!(url))),
            Self::Git { url, rev } => lines(&|_, _| format!("git = {}, rev = {}", json!(url), json!(rev))),
            Self::Registry => versions,
            // Packaged crates name each other by version alone.
            Self::Packages(folder) => {
                format!(
                    "{versions}\n\n[patch.crates-io]\n{}",
                    lines(&|name, _| at(folder.join(format!("{name}-{VERSION}"))))
                )
            }
        }
    }
}

/// The source that `cargo install` has recorded, such as `git+URL#COMMIT`.
fn installed_from() -> Option<String> {
    let record = std::fs::read(std::env::current_exe().ok()?.parent()?.with_file_name(".crates2.json")).ok()?;
    let prefix = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    let record: Value = serde_json::from_slice(&record).ok()?;
    record["installs"].as_object()?.keys().find_map(|key| Some(key.strip_prefix(&prefix)?.strip_suffix(')')?.into()))
}
