//! Stage 4: binaryen's `wasm-opt` shrinks the module; its `wasm2js` serves the JavaScript engine.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::Result;
use crate::{features, files, npm, process};

const OLDEST_VERSION: u32 = 121;

pub(crate) enum Binaryen {
    /// Native programs on PATH, which are several times faster.
    Installed { version: u32 },
    /// The pinned npm package's `bin` folder.
    Npm(PathBuf),
}

impl Binaryen {
    pub fn find() -> Result<Self> {
        match installed_version("wasm-opt").min(installed_version("wasm2js")) {
            Some(version) if version >= OLDEST_VERSION => Ok(Self::Installed { version }),
            _ => Ok(Self::Npm(npm::BINARYEN.install()?.join("binaryen/bin"))),
        }
    }

    /// Tells apart the builds of binaryen whose output may differ.
    pub fn identity(&self) -> String {
        match self {
            Self::Installed { version } => version.to_string(),
            Self::Npm(_) => "npm".into(),
        }
    }

    pub fn optimize(&self, wasm: &[u8], folder: &Path) -> Result<Vec<u8>> {
        // Code that repeats costs little once it is compressed, and functions with like names have like code.
        let flags = [
            "-Oz",
            "--one-caller-inline-max-function-size=20",
            // Rust puts the far end of the stack there.
            "--low-memory-unused",
            "--skip-pass=merge-similar-functions",
            "--reorder-functions-by-name",
            "--strip-debug",
            "--strip-producers",
            "--strip-target-features",
        ];
        files::read(&self.run("wasm-opt", &flags, wasm, folder, "optimized.wasm")?)
    }

    /// Returns JavaScript that declares `function instantiate(imports)`.
    pub fn wasm2js(&self, wasm: &[u8], folder: &Path) -> Result<String> {
        files::read_text(&self.run("wasm2js", &["-Oz", "--emscripten"], wasm, folder, "wasm2js.js")?)
    }

    fn run(&self, tool: &'static str, flags: &[&str], wasm: &[u8], folder: &Path, output: &str) -> Result<PathBuf> {
        let input = format!("{tool}-input.wasm");
        files::write(&folder.join(&input), wasm)?;
        let mut command = match self {
            Self::Installed { .. } => Command::new(tool),
            Self::Npm(bin) => process::node(&bin.join(tool)),
        };
        command.current_dir(folder).args([&input, "-o", output]).args(features::BINARYEN_FLAGS).args(flags);
        process::run(tool, &mut command)?;
        Ok(folder.join(output))
    }
}

fn installed_version(tool: &'static str) -> Option<u32> {
    // It prints `wasm-opt version 121 (version_121)`.
    process::run(tool, Command::new(tool).arg("--version")).ok()?.split_whitespace().nth(2)?.parse().ok()
}
