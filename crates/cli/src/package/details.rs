//! What the server's `Cargo.toml` says about it.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, bail, ensure};
use cargo_metadata::Package;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub struct Details {
    pub name: String,
    pub version: String,
    pub description: String,
    /// The first of `authors`, without their e-mail address.
    pub author: String,
    pub license: Option<String>,
    pub keywords: Vec<String>,
    pub homepage: Option<Url>,
    pub repository: Option<Url>,
    pub settings: BundleSettings,
    /// The contents of the file that the setting `icon` names.
    pub icon: Option<Vec<u8>>,
}

/// `[package.metadata.mcpb]`, whose keys have the names that they have in a bundle's manifest.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BundleSettings {
    pub display_name: Option<String>,
    icon: Option<String>,
    pub privacy_policies: Vec<String>,
    /// The environment of the server's process.
    pub env: BTreeMap<String, String>,
    /// What the host asks the user for when it installs the bundle.
    pub user_config: BTreeMap<String, UserSetting>,
}

/// One entry of `user_config`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct UserSetting {
    r#type: SettingType,
    title: String,
    description: String,
    #[serde(default)]
    required: bool,
    #[serde(default)]
    sensitive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum SettingType {
    String,
    Number,
    Boolean,
    Directory,
    File,
}

impl Details {
    pub fn of(package: &Package) -> anyhow::Result<Self> {
        let manifest = &package.manifest_path;
        let description = package.description.as_deref().unwrap_or_default();
        let description = Vec::from_iter(description.split_whitespace()).join(" ");
        let author = package.authors.first().and_then(|author| author.split('<').next()).unwrap_or_default().trim();
        let required = [
            (description.as_str(), r#"description = "What the server does.""#),
            (author, r#"authors = ["Your name"]"#),
        ];
        let missing: Vec<_> = required.iter().filter(|(value, _)| value.is_empty()).map(|(_, line)| *line).collect();
        if !missing.is_empty() {
            bail!("a bundle needs more details. Add to [package] in {manifest}:\n\n    {}", missing.join("\n    "));
        }

        let settings = Option::<BundleSettings>::deserialize(&package.metadata["mcpb"])
            .with_context(|| format!("[package.metadata.mcpb] in {manifest} is not valid"))?
            .unwrap_or_default();
        for policy in &settings.privacy_policies {
            Url::parse(policy).with_context(|| format!("the privacy policy {policy:?} in {manifest} is not a URL"))?;
        }
        let url = |key: &str, text: &Option<String>| {
            let url = text.as_deref().map(Url::parse).transpose();
            url.with_context(|| format!("`{key}` in {manifest} is not a URL such as https://example.com/"))
        };
        Ok(Self {
            name: package.name.to_string(),
            version: package.version.to_string(),
            description,
            author: author.into(),
            license: package.license.clone(),
            keywords: package.keywords.clone(),
            homepage: url("homepage", &package.homepage)?,
            repository: url("repository", &package.repository)?,
            icon: settings.icon.as_deref().map(|icon| read_icon(package, icon)).transpose()?,
            settings,
        })
    }
}

fn read_icon(package: &Package, path: &str) -> anyhow::Result<Vec<u8>> {
    let file = package.manifest_path.with_file_name(path);
    let icon = fs::read(&file).with_context(|| format!("cannot read the icon {file}"))?;
    ensure!(icon.starts_with(PNG_SIGNATURE), "the icon {file} must be a PNG");
    Ok(icon)
}
