//! `server.json`, which describes a server to the MCP Registry.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use mcp_widget_protocol::JsonObject;
use regex::Regex;
use reqwest::Url;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::details::Details;

const SCHEMA: &str = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
// That schema sets these three limits.
const NAME_PATTERN: &str = "^[a-zA-Z0-9.-]+/[a-zA-Z0-9._-]+$";
const MAX_NAME_LENGTH: usize = 200;
const MAX_DESCRIPTION_LENGTH: usize = 100;

pub struct RegistryEntry {
    name: String,
    pub download_url: Url,
    /// The file as it was, so that what the author has added by hand is kept.
    existing: JsonObject,
}

impl RegistryEntry {
    /// Returns `None` for an author who has said nothing of where the server is published.
    pub fn prepare(
        details: &Details,
        bundle_name: &str,
        name: Option<String>,
        download_url: Option<Url>,
        file: &Path,
    ) -> anyhow::Result<Option<Self>> {
        let existing = read(file)?;
        let github = details.repository.as_ref().and_then(github_repository);
        let name = name
            .or_else(|| existing.get("name")?.as_str().map(String::from))
            .or_else(|| github.map(|(owner, _)| format!("io.github.{owner}/{}", details.name)));
        let release = github.map(|(owner, repository)| {
            format!("https://github.com/{owner}/{repository}/releases/download/v{}/{bundle_name}", details.version)
        });
        let (name, download_url) = match (name, download_url.or(release.as_deref().map(Url::parse).transpose()?)) {
            (None, None) => return Ok(None),
            (None, Some(_)) => bail!("server.json needs the server's name in the registry. Give --name"),
            (Some(_), None) => bail!("server.json needs the address of the bundle. Give --download-url"),
            (Some(name), Some(url)) => (name, url),
        };

        ensure!(
            Regex::new(NAME_PATTERN)?.is_match(&name) && name.len() <= MAX_NAME_LENGTH,
            "the registry does not take the name {name:?}. Give --name a reversed domain, a slash and a name, such as \
             com.example/weather"
        );
        ensure!(
            download_url.scheme() == "https",
            "the registry downloads a bundle only over https, not {download_url}"
        );
        let length = details.description.chars().count();
        ensure!(
            length <= MAX_DESCRIPTION_LENGTH,
            "the registry takes a description of at most {MAX_DESCRIPTION_LENGTH} characters. Shorten the one in \
             Cargo.toml, which has {length}"
        );
        Ok(Some(Self { name, download_url, existing }))
    }

    pub fn to_json(&self, details: &Details, bundle: &[u8]) -> anyhow::Result<String> {
        let url = self.download_url.as_str();
        // The bundles that other machines have built for this version stay, and so do packages of other kinds.
        let is_outdated = |package: &&Value| {
            package["registryType"] == "mcpb" && (package["identifier"] == url || package["version"] != details.version)
        };
        let listed = self.existing.get("packages").and_then(Value::as_array).into_iter().flatten();
        let mut packages: Vec<_> = listed.filter(|package| !is_outdated(package)).cloned().collect();
        let hash = hex::encode(Sha256::digest(bundle));
        packages.push(json!({
            "registryType": "mcpb",
            "identifier": url,
            "version": details.version,
            "fileSha256": hash,
            "transport": { "type": "stdio" },
        }));

        let mut entry = Value::from(self.existing.clone());
        entry["$schema"] = json!(SCHEMA);
        entry["name"] = json!(self.name);
        entry["description"] = json!(details.description);
        entry["version"] = json!(details.version);
        if let Some((owner, repository)) = details.repository.as_ref().and_then(github_repository) {
            entry["repository"]["url"] = json!(format!("https://github.com/{owner}/{repository}"));
            entry["repository"]["source"] = json!("github");
        }
        if let Some(homepage) = &details.homepage {
            entry["websiteUrl"] = json!(homepage.as_str());
        }
        entry["packages"] = json!(packages);
        Ok(serde_json::to_string_pretty(&entry)? + "\n")
    }
}

fn read(file: &Path) -> anyhow::Result<JsonObject> {
    if !file.exists() {
        return Ok(JsonObject::new());
    }
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let invalid = || format!("{} is not a server.json. Correct it, or move it away", file.display());
    let entry: JsonObject = serde_json::from_str(text.trim_start_matches('\u{feff}')).with_context(invalid)?;
    ensure!(entry.get("packages").is_none_or(Value::is_array), invalid());
    ensure!(entry.get("repository").is_none_or(Value::is_object), invalid());
    Ok(entry)
}

/// Returns the owner and the repository's name.
fn github_repository(url: &Url) -> Option<(&str, &str)> {
    let mut segments = url.path_segments().filter(|_| url.host_str() == Some("github.com"))?;
    let owner = segments.next()?;
    let repository = segments.next().filter(|name| !name.is_empty())?;
    Some((owner, repository.trim_end_matches(".git")))
}
