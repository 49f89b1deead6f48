//! Stage 4: binaryen's `wasm-opt` optimizes the module.
//!
//! `wasm-opt` recurses deeply on long expressions, so npm's build of it runs in a worker with a large stack.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::config::opt_level::OptLevel;
use crate::error::Result;
use crate::system::files;
use crate::system::process;
use crate::tools::npm;
use crate::wasm::features;

const TOOL: &str = "wasm-opt";
const INPUT: &str = "wasm-opt-input.wasm";
const OUTPUT: &str = "optimized.wasm";
const OLDEST_VERSION: u32 = 121;

pub(crate) enum Binaryen {
    /// A native program on PATH, which is several times faster.
    Installed { version: u32 },
    /// The pinned npm package's `bin` folder.
    Npm(PathBuf),
}

impl Binaryen {
    pub fn find() -> Result<Self> {
        match installed_version() {
            Some(version) if version >= OLDEST_VERSION => Ok(Self::Installed { version }),
            _ => Ok(Self::Npm(npm::BINARYEN.install()?.join("binaryen/bin"))),
        }
    }

    /// Returns a cache key that distinguishes builds of binaryen whose output may differ.
    pub fn identity(&self) -> String {
        match self {
            Self::Installed { version } => version.to_string(),
            Self::Npm(_) => "npm".into(),
        }
    }

    pub fn optimize(&self, wasm: &[u8], level: OptLevel, folder: &Path) -> Result<Vec<u8>> {
        let flags = [
            &level.wasm_opt_flag(),
            // Small functions repeat, so they compress better on their own than inlined into long ones.
            "--one-caller-inline-max-function-size=20",
            // Rust puts the far end of the stack in low memory.
            "--low-memory-unused",
            // Repeated code costs little once it is compressed, and functions with similar names have similar code.
            "--skip-pass=merge-similar-functions",
            "--skip-pass=local-cse",
            "--reorder-functions-by-name",
            "--strip-debug",
            "--strip-producers",
            "--strip-target-features",
        ];
        files::write(&folder.join(INPUT), wasm)?;
        let mut command = match self {
            Self::Installed { .. } => Command::new(TOOL),
            Self::Npm(bin) => {
                let launcher = folder.join("large-stack.mjs");
                files::write(&launcher, include_str!("../../js/large-stack.mjs"))?;
                let mut command = process::node(&launcher);
                command.arg(bin.join(TOOL));
                command
            }
        };
        command.current_dir(folder).args([INPUT, "-o", OUTPUT]).args(features::BINARYEN_FLAGS).args(flags);
        process::run(TOOL, &mut command)?;
        files::read(&folder.join(OUTPUT))
    }
}

fn installed_version() -> Option<u32> {
    // It prints `wasm-opt version 121 (version_121)`.
    process::run(TOOL, Command::new(TOOL).arg("--version")).ok()?.split_whitespace().nth(2)?.parse().ok()
}
