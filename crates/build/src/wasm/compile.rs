//! Stage 1: a nested cargo compiles the widget's crate to a wasm module.
//!
//! It builds in `<target>/mcp-widget`, because the outer build's folder is locked. Each widget is built alone, so that
//! the features of different widgets are not unified. Source paths are remapped.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cargo_metadata::{Message, Package, PackageId};

use crate::advice::compiling;
use crate::config::settings::Settings;
use crate::config::workspace::{Workspace, folder_of};
use crate::error::{Error, Result};
use crate::system::files;
use crate::system::process;
use crate::tools::cargo::run_cargo;
use crate::tools::toolchain::{self, TARGET};

/// The environment variable that tells a build script that it runs under the nested cargo.
pub(crate) const NESTED_VARIABLE: &str = "MCP_WIDGET_BUILDING";
/// Cargo adds these flags to ours, as it does those of the same setting in `.cargo/config.toml`.
pub(crate) const RUSTFLAGS_VARIABLE: &str = "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS";

const WHERE_FLAGS_GO: &str = "RUSTFLAGS and `build.rustflags` do not reach a widget. If it needs their `--cfg`, add \
                              that to `rustflags` under [package.metadata.mcp-widget] in its Cargo.toml.";

/// Drafts and releases use one profile name, and so share a folder in which macros and build scripts compile once.
const PROFILE: &str = "mcp-widget";

const COMMON: &[&str] = &[
    r#"panic="abort""#,
    "debug=false",
    // Cargo recompiles the macros if this differs, so a draft sets it too and turns LTO off with a rustc flag.
    "lto=true",
    // Stripping symbols would drop the `target_features` section too, and the names in a draft's stack traces.
    r#"strip="debuginfo""#,
    "build-override.codegen-units=256",
    "build-override.debug-assertions=false",
    "build-override.incremental=false",
    "build-override.overflow-checks=false",
];

/// What a profile adds to [`COMMON`].
pub(crate) struct Profile {
    settings: &'static [&'static str],
    rustc_flags: &'static [&'static str],
    /// Whether the widget's own `opt-level` applies. Those of its packages always do.
    is_optimized: bool,
}

pub(crate) const RELEASE: Profile =
    Profile { settings: &[r#"inherits="release""#, "codegen-units=1"], rustc_flags: &[], is_optimized: true };
pub(crate) const QUICK: Profile =
    Profile { settings: &[r#"inherits="release""#, "incremental=true"], rustc_flags: WITHOUT_LTO, is_optimized: true };
pub(crate) const DRAFT: Profile =
    Profile { settings: &[r#"inherits="dev""#, "incremental=true"], rustc_flags: WITHOUT_LTO, is_optimized: false };

const WITHOUT_LTO: &[&str] = &["-Clto=off", "-Clinker-plugin-lto=no", "-Cembed-bitcode=no"];

/// The instructions that a module may use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Instructions {
    /// Those that the JavaScript engine has.
    Plain,
    Simd,
}

pub(crate) struct Compiled {
    pub wasm: Vec<u8>,
    /// The local files that went into it.
    pub sources: Vec<PathBuf>,
    /// The packages that were compiled for wasm, which excludes macros and build scripts.
    pub linked: BTreeSet<PackageId>,
    /// The compiled library of each of those but the widget, by the package's name.
    pub libraries: BTreeMap<String, PathBuf>,
    /// The features of the `mcp-widget` crate, if the widget uses it.
    app_features: Option<Vec<String>>,
}

impl Compiled {
    /// `None` if the widget does not use the `mcp-widget` crate.
    pub fn has_app_feature(&self, feature: &str) -> Option<bool> {
        self.app_features.as_ref().map(|features| features.iter().any(|name| name == feature))
    }
}

pub(crate) fn compile(
    workspace: &Workspace,
    package: &Package,
    settings: &Settings,
    profile: Profile,
    instructions: Instructions,
) -> Result<Compiled> {
    let folder = workspace.build_folder();
    // Cargo's own lock covers neither the file of flags nor reading the module.
    let _sole_compiler = files::lock(&folder, &workspace.report)?;
    (workspace.report)("compiling");
    // In a file, the flags look the same to cargo in every project, so a new dependency does not rebuild the others.
    let remap_file = folder.join("remap-paths.txt");
    files::write(&remap_file, remap_arguments(workspace))?;
    let remap = format!("@{}", remap_file.display());
    // With `erase_components`, Leptos compiles its view code once, and not for each shape of view.
    let flags = ["-Ctarget-feature=-reference-types,-multivalue", "--cfg=erase_components", &remap];
    let simd: &[&str] = if instructions == Instructions::Simd { &["-Ctarget-feature=+simd128"] } else { &[] };
    let authors_flags: Vec<_> = settings.rustflags.iter().map(String::as_str).collect();
    let flags = serde_json::json!([&flags, simd, profile.rustc_flags, &authors_flags].concat());

    let mut profile_settings: Vec<String> = COMMON.iter().chain(profile.settings).map(|&it| it.into()).collect();
    if profile.is_optimized {
        profile_settings.push(settings.opt_levels.widget.setting());
    }
    profile_settings.extend(settings.opt_levels.package_settings(workspace, package)?);

    let mut cargo = toolchain::cargo();
    cargo
        .current_dir(workspace.root())
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .env(NESTED_VARIABLE, package.name.as_str())
        .args(["rustc", "--lib", "--crate-type=cdylib", "--message-format=json-render-diagnostics"])
        .args(["--package", &package.id.repr, "--target", TARGET, "--profile", PROFILE, "--target-dir"])
        .arg(&folder)
        .args(workspace.is_locked.then_some("--locked"))
        .arg(format!("--config=target.{TARGET}.rustflags={flags}"))
        .args(profile_settings.iter().map(|setting| format!("--config=profile.{PROFILE}.{setting}")));
    let mut artifacts = Vec::new();
    let output = run_cargo(&mut cargo, &workspace.report, &mut |line| {
        let Ok(Message::CompilerArtifact(artifact)) = serde_json::from_str(line) else { return };
        if !artifact.fresh {
            (workspace.report)(&format!("compiling ({} is done)", artifact.target.name));
        }
        artifacts.push(artifact);
    })?;
    let failure = |output| Error::Compile { package: package.name.to_string(), output };
    if !output.status.success() {
        let note = if has_cfg("RUSTFLAGS") || has_cfg("CARGO_ENCODED_RUSTFLAGS") {
            format!("\n\nnote: {WHERE_FLAGS_GO}")
        } else {
            String::new()
        };
        let complaint = process::complaint(&output);
        let advice = compiling::notes(workspace, package, &complaint);
        return Err(failure(complaint + &advice + &note));
    }

    let mut module = None;
    let mut app_features = None;
    let mut linked = BTreeSet::new();
    let mut libraries = BTreeMap::new();
    for artifact in artifacts {
        for file in artifact.filenames.iter().filter(|file| file.starts_with(folder.join(TARGET))) {
            linked.insert(artifact.package_id.clone());
            let name = &workspace.metadata[&artifact.package_id].name;
            if file.extension() == Some("rlib") {
                libraries.insert(name.to_string(), PathBuf::from(file));
            }
            if *name == "mcp-widget" {
                app_features = Some(artifact.features.clone());
            }
            if artifact.package_id == package.id && file.extension() == Some("wasm") {
                module = Some(PathBuf::from(file));
            }
        }
    }
    let module = module.ok_or_else(|| failure("cargo reported no .wasm file".into()))?;
    let sources = parse_dep_info(&files::read_text(&module.with_extension("d"))?);
    Ok(Compiled { wasm: files::read(&module)?, sources, linked, libraries, app_features })
}

/// Cargo hides `RUSTFLAGS` from a build script, where it would be meant for the server, so only the command warns.
pub(crate) fn dropped_flags_warning(settings: &Settings) -> Option<String> {
    (has_cfg("RUSTFLAGS") && settings.rustflags.is_empty()).then(|| WHERE_FLAGS_GO.into())
}

fn has_cfg(variable: &str) -> bool {
    std::env::var(variable).is_ok_and(|flags| flags.contains("--cfg"))
}

/// Panic messages hold source paths. These arguments make them the same on every machine; the last match wins.
fn remap_arguments(workspace: &Workspace) -> String {
    let remap = |from: &Path, to: &str| format!("--remap-path-prefix={}={to}\n", from.display());
    let mut packages: Vec<_> = workspace.metadata.packages.iter().collect();
    packages.sort_by_key(|package| folder_of(package));
    let mut arguments: String = packages
        .into_iter()
        .map(|package| remap(folder_of(package), &format!("{}-{}", package.name, package.version)))
        .collect();
    arguments += &remap(&workspace.build_folder(), "target");
    // With the rust-src component installed, rustc turns the standard library's paths into local ones.
    let toolchain = &workspace.toolchain;
    arguments + &remap(&toolchain.sysroot.join("lib/rustlib/src/rust"), &format!("/rustc/{}", toolchain.commit))
}

/// Reads Makefile syntax: `target: source source`, with a backslash before each space in a path.
fn parse_dep_info(text: &str) -> Vec<PathBuf> {
    let rule = text.lines().next().unwrap_or_default().replace("\\ ", "\0");
    rule.split(' ').skip(1).map(|path| path.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dep_info_keeps_spaces_accents_and_drive_letters() {
        let sources = parse_dep_info("C:\\my\\ app\\w.wasm: C:\\my\\ app\\lib.rs /caf\u{e9}/a.rs\r\n");
        assert_eq!(sources, [PathBuf::from("C:\\my app\\lib.rs"), PathBuf::from("/caf\u{e9}/a.rs")]);
    }
}
