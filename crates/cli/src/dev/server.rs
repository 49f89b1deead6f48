//! Builds the workspace's own server with stand-ins for its widgets, so that an edit to a widget does not relink it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;

use cargo_metadata::Package;
use mcp_widget_build::Workspace;
use mcp_widget_build::internal::{DEV_VARIABLE, PAGES_VARIABLE, write_stand_ins};

use crate::server_binary::{ServerBinary, compile};

/// Returns a copy of the program, since Windows cannot replace one that is running.
pub fn build(server: &ServerBinary, workspace: &Workspace, report: impl Fn(&str) + Sync) -> anyhow::Result<PathBuf> {
    let metadata = workspace.metadata();
    let folder = metadata.target_directory.join("mcp-widget/servers");
    let mut cargo = server.cargo_build();
    if let Some(features) = defaults_without_builder(workspace.member(&server.package)?) {
        let pages = folder.join(".pages");
        write_stand_ins(workspace, pages.as_std_path())?;
        cargo.env(PAGES_VARIABLE, pages).args(["--no-default-features", "--features", &features.join(",")]);
    }
    // This program has stand-ins for its widgets, so it must not take the place of the one in `target/debug`. What
    // it is made of is still shared with `cargo run`.
    cargo.arg("--target-dir").arg(folder.join(".target"));
    cargo.env("CARGO_BUILD_BUILD_DIR", metadata.build_directory.as_ref().unwrap_or(&metadata.target_directory));
    let program = compile(cargo.env(DEV_VARIABLE, "1"), report)?;

    let copies = folder.join(&server.name);
    // A copy that still runs may not be removable, and then goes the next time.
    let _ = fs::remove_dir_all(&copies);
    fs::create_dir_all(&copies)?;
    let copy = tempfile::tempdir_in(copies)?.keep().join(format!("{}{EXE_SUFFIX}", server.name));
    fs::copy(program, &copy)?;
    Ok(copy)
}

/// The other default features of `package`, if one does nothing but bring in the builder. That takes long to compile,
/// and this command does its work.
fn defaults_without_builder(package: &Package) -> Option<Vec<&str>> {
    let is_builder = |feature: &&str| package.features.get(*feature).is_some_and(|it| it == &["dep:mcp-widget-build"]);
    let (builders, others): (Vec<_>, Vec<_>) =
        package.features.get("default")?.iter().map(String::as_str).partition(is_builder);
    // `--features` cannot name a `dep:`.
    (!builders.is_empty() && !others.iter().any(|feature| feature.starts_with("dep:"))).then_some(others)
}
