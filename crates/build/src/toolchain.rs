//! The Rust toolchain, as a build nested in another must see it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Error, Result};
use crate::{cache, files, process};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// What the outer cargo tells its build scripts, and the flags meant for the outer build.
const OUTER_VARIABLES: &[&str] = &[
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_INCREMENTAL",
    "DEBUG",
    "HOST",
    "NUM_JOBS",
    "OPT_LEVEL",
    "OUT_DIR",
    "PROFILE",
    "TARGET",
];
const OUTER_PREFIXES: &[&str] = &["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_MANIFEST_", "CARGO_PKG_"];

/// The outer build's cargo, with its home, toolchain and jobserver but none of its flags.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if OUTER_VARIABLES.contains(&&*text) || OUTER_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            cargo.env_remove(&name);
        }
    }
    // rust-analyzer's wrapper only pretends to compile.
    if env::var_os("RA_RUSTC_WRAPPER").is_some() {
        cargo.env_remove("RUSTC_WRAPPER");
    }
    cargo
}

pub(crate) struct Toolchain {
    pub sysroot: PathBuf,
    pub commit: String,
}

impl Toolchain {
    /// Finds the toolchain in force in `folder`, and adds the wasm target to it if it is missing.
    pub fn prepare(folder: &Path) -> Result<Self> {
        let rustc = |arguments: &[&str]| {
            let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
            process::run("rustc", rustc.current_dir(folder).args(arguments))
        };
        let sysroot = PathBuf::from(rustc(&["--print", "sysroot"])?.trim_end());
        let version = rustc(&["-vV"])?;
        let commit = version.lines().find_map(|line| line.strip_prefix("commit-hash: ")).unwrap_or_default().into();
        if !sysroot.join("lib/rustlib").join(TARGET).join("lib").exists() {
            add_target(folder)?;
        }
        Ok(Self { sysroot, commit })
    }
}

fn add_target(folder: &Path) -> Result<()> {
    // Two rustups at once corrupt each other's downloads.
    let _sole_installer = files::lock(&cache::user_folder()?)?;
    let output = process::output(Command::new("rustup").current_dir(folder).args(["target", "add", TARGET]))?;
    if output.status.success() {
        return Ok(());
    }
    Err(Error::Install {
        what: format!("Rust's {TARGET} target"),
        command: format!("rustup target add {TARGET}"),
        output: process::complaint(&output),
    })
}
