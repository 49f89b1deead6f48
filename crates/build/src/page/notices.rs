//! The licence notices of the third-party code in a page.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use cargo_metadata::Package;

use crate::config::workspace::folder_of;
use crate::page::bridge::OfficialBundle;

pub(crate) fn notices<'a>(
    crates: impl Iterator<Item = &'a Package>,
    npm_packages: &BTreeSet<&Path>,
    bundle: Option<&OfficialBundle>,
) -> String {
    let mut names_by_licence = BTreeMap::<String, BTreeSet<String>>::new();
    let mut holders = BTreeSet::new();
    names_by_licence.entry("MIT OR Apache-2.0".into()).or_default().extend(["mcp-widget".into(), "Rust's std".into()]);
    for package in crates {
        let licence = package.license.as_deref().unwrap_or("See the crate's own licence file");
        names_by_licence.entry(licence.into()).or_default().insert(package.name.to_string());
        // If a crate offers Apache-2.0, a reference to it is enough. The other licences require the copyright line.
        if !licence.contains("Apache-2.0") || licence.contains(" AND ") {
            holders.extend(copyright_lines(folder_of(package)));
        }
    }
    for folder in npm_packages {
        let text = fs::read(folder.join("package.json")).unwrap_or_default();
        let manifest: serde_json::Value = serde_json::from_slice(&text).unwrap_or_default();
        let licence = manifest["license"].as_str().unwrap_or("See the package's own licence file");
        names_by_licence.entry(licence.into()).or_default().extend(manifest["name"].as_str().map(String::from));
        holders.extend(copyright_lines(folder));
    }

    let mut text = String::from("This file includes the following software.\n\n");
    if let Some(bundle) = bundle {
        text += &include_str!("../../page/notice-ext-apps.txt").replace("{version}", bundle.version);
        holders.extend(copyright_lines(&bundle.folder));
    }
    for (licence, names) in names_by_licence {
        text += &format!("{licence}: {}\n", Vec::from_iter(names).join(", "));
    }
    format!("{text}\n{}\n\n{}", Vec::from_iter(holders).join("\n"), include_str!("../../page/notice-terms.txt"))
}

fn copyright_lines(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let licences = files.filter(|file| file.file_name().to_string_lossy().to_uppercase().starts_with("LICEN"));
    let texts: Vec<_> = licences.filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim);
    // A line with brackets is the Apache licence's own template.
    lines.filter(|line| line.starts_with("Copyright ") && !line.contains(['[', '{'])).map(String::from).collect()
}
