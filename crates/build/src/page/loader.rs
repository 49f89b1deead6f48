//! Builds the loader, which is the first script of a page, with the handshake messages that it sends.

use std::path::Path;

use mcp_widget_protocol::{Manifest, handshake};
use serde_json::json;

use crate::config::settings::Settings;
use crate::error::Result;
use crate::page::parts;
use crate::system::cache::memoize;
use crate::system::files;
use crate::tools::esbuild;
use crate::wasm::compile::Compiled;

const MODULES: &[(&str, &str)] = &[
    ("failure.js", include_str!("../../js/failure.js")),
    ("handshake.js", include_str!("../../js/handshake.js")),
    ("skeleton.js", include_str!("../../js/skeleton.js")),
    ("unpack.js", include_str!("../../js/unpack.js")),
];

pub(crate) fn script(manifest: &Manifest, compiled: &Compiled, scratch: &Path) -> Result<String> {
    let loader = memoize(&scratch.join("loader.cache"), &[], || {
        MODULES.iter().try_for_each(|(name, source)| files::write(&scratch.join(name), source))?;
        esbuild::bundle_script(&manifest.name, include_str!("../../js/loader.js"), scratch)
    })?;
    let offers_tools = compiled.has_app_feature("tools");
    let request = handshake::request(manifest, offers_tools.unwrap_or_default());
    let mut messages = json!({ "request": request, "acknowledgement": handshake::acknowledgement() });
    // The page must not depend on whether another crate has turned on serde_json's `preserve_order`.
    messages.sort_all_objects();
    // A widget that does not use `App` does its own handshake.
    let greeting = if offers_tools.is_some() { "McpWidget.greet()" } else { "" };
    Ok(format!("{loader}McpWidget.handshake={messages};{greeting}"))
}

/// Returns the loader, followed by the scripts that must act before it starts. Each wraps `McpWidget.start`, so the
/// last acts first: a build is chosen before its parts are read.
pub(crate) fn with_additions(
    settings: &Settings,
    has_two_builds: bool,
    compiled: &Compiled,
    scratch: &Path,
) -> Result<String> {
    let mut scripts = vec![script(&settings.manifest, compiled, scratch)?];
    if settings.split {
        scripts.push(parts::script(scratch)?);
    }
    if has_two_builds {
        scripts.push(memoize(&scratch.join("simd.cache"), &[], || {
            files::write(&scratch.join("unpack.js"), include_str!("../../js/unpack.js"))?;
            esbuild::bundle_script(&settings.manifest.name, include_str!("../../js/simd.js"), scratch)
        })?);
    }
    Ok(scripts.join(";"))
}
