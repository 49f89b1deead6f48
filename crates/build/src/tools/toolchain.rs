//! Finds the Rust toolchain, and isolates a nested cargo from the outer build's environment.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Error, Result};
use crate::system::cache;
use crate::system::files;
use crate::system::process;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// What the outer cargo tells its build scripts, and the flags meant for the outer build.
const OUTER_VARIABLES: &[&str] = &[
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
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
const WRAPPER_VARIABLES: &[&str] = &["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER"];
/// These wrappers do not change the compiler's output. Other wrappers are meant for the outer build: the one of `cargo
/// llvm-cov` adds flags that wasm does not support, and rust-analyzer's only pretends to compile.
const CACHING_WRAPPERS: &[&str] = &["sccache", "cachepot", "kache"];

/// The outer build's cargo, with its home, toolchain, cache and jobserver but none of its flags.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if OUTER_VARIABLES.contains(&&*text) || OUTER_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            cargo.env_remove(&name);
        }
    }
    for name in WRAPPER_VARIABLES {
        if env::var_os(name).is_some_and(|wrapper| !is_cache(wrapper.as_ref())) {
            // Unlike a missing variable, an empty one also overrides cargo's settings, where the wrapper may be named.
            cargo.env(name, "");
        }
    }
    cargo
}

fn is_cache(wrapper: &Path) -> bool {
    wrapper.file_stem().is_some_and(|name| CACHING_WRAPPERS.iter().any(|cache| name == *cache))
}

pub(crate) struct Toolchain {
    pub sysroot: PathBuf,
    pub commit: String,
}

impl Toolchain {
    /// Finds the toolchain in force in `folder`, and adds the wasm target to it if it is missing.
    pub fn prepare(folder: &Path, report: &dyn Fn(&str)) -> Result<Self> {
        let rustc = |arguments: &[&str]| {
            let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
            process::run("rustc", rustc.current_dir(folder).args(arguments))
        };
        let sysroot = PathBuf::from(rustc(&["--print", "sysroot"])?.trim_end());
        let version = rustc(&["-vV"])?;
        let commit = version.lines().find_map(|line| line.strip_prefix("commit-hash: ")).unwrap_or_default().into();
        if !sysroot.join("lib/rustlib").join(TARGET).join("lib").exists() {
            add_target(folder, report)?;
        }
        Ok(Self { sysroot, commit })
    }
}

fn add_target(folder: &Path, report: &dyn Fn(&str)) -> Result<()> {
    // Two rustups at once corrupt each other's downloads.
    let _sole_installer = files::lock(&cache::user_folder()?, report)?;
    report("installing Rust's WebAssembly target");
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
