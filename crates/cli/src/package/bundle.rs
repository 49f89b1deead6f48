//! An MCP Bundle: a zip archive with a manifest and the server's executable.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Context;
use mcp_widget_protocol::Visibility;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::STDIO_ARGUMENT;
use super::details::Details;
use crate::listing::ListedTool;

const MANIFEST_VERSION: &str = "0.3";
const ICON_PATH: &str = "icon.png";

/// The name has the processor in it, because a manifest can state only the operating system.
pub fn file_name(details: &Details) -> String {
    format!("{}-{}-{OS}-{ARCH}.mcpb", details.name, details.version)
}

pub fn archive(details: &Details, program: &Path, tools: &[ListedTool]) -> anyhow::Result<Vec<u8>> {
    let entry_point = format!("server/{}{EXE_SUFFIX}", details.name);
    let manifest = serde_json::to_vec_pretty(&manifest(details, &entry_point, tools))?;
    let executable = fs::read(program).with_context(|| format!("cannot read {}", program.display()))?;
    let mut files = vec![("manifest.json", &manifest, 0o644), (&entry_point, &executable, 0o755)];
    files.extend(details.icon.as_ref().map(|icon| (ICON_PATH, icon, 0o644)));

    // With a fixed date, the same executable gives the same archive, and so the hash in server.json stays valid.
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents, permissions) in files {
        archive.start_file(path, options.unix_permissions(permissions))?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn manifest(details: &Details, entry_point: &str, tools: &[ListedTool]) -> Value {
    // The manifest uses Node's names for operating systems.
    let platform = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let tools: Vec<_> = tools
        .iter()
        .filter(|tool| !matches!(tool.visibility(), Ok(Visibility::AppOnly)))
        .map(|tool| json!({ "name": tool.name, "description": tool.description.as_deref().unwrap_or_default() }))
        .collect();
    let settings = &details.settings;
    let mut manifest = json!({
        "manifest_version": MANIFEST_VERSION,
        "name": details.name,
        "display_name": settings.display_name,
        "version": details.version,
        "description": details.description,
        "author": { "name": details.author },
        "license": details.license,
        "keywords": details.keywords,
        "homepage": details.homepage.as_ref().map(|url| url.as_str()),
        "repository": details.repository.as_ref().map(|url| json!({ "type": "git", "url": url.as_str() })),
        "icon": details.icon.as_ref().map(|_| ICON_PATH),
        "privacy_policies": settings.privacy_policies,
        "server": {
            "type": "binary",
            "entry_point": entry_point,
            "mcp_config": {
                "command": format!("${{__dirname}}/{entry_point}"),
                "args": [STDIO_ARGUMENT],
                "env": settings.env,
            },
        },
        "tools": tools,
        "user_config": settings.user_config,
        "compatibility": { "platforms": [platform] },
    });
    if let Some(fields) = manifest.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    manifest
}
