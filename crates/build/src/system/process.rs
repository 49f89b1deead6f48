//! Running other programs.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::error::{Error, Result};

const NODE_FIX: &str = "Widgets are built with Node 20.19 or later and its npm. Install both from https://nodejs.org, or \
                        run one of:\n\n    brew install node\n    winget install OpenJS.NodeJS.LTS\n    \
                        sudo apt-get install nodejs npm";
const RUST_FIX: &str = "Install Rust with rustup (https://rustup.rs), then run:\n\n    \
                        rustup target add wasm32-unknown-unknown";

/// Runs `command` to completion. A failing exit status is not an error, but a program that cannot start is.
pub(crate) fn output(command: &mut Command) -> Result<Output> {
    command.stdin(Stdio::null()).output().map_err(|source| cannot_run(command, source))
}

pub(crate) fn cannot_run(command: &Command, source: io::Error) -> Error {
    let path = Path::new(command.get_program());
    let program = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    match (source.kind(), program.as_str()) {
        (ErrorKind::NotFound, "node" | "npm") => Error::MissingProgram { program, fix: NODE_FIX.into() },
        (ErrorKind::NotFound, "rustup") => Error::MissingProgram { program, fix: RUST_FIX.into() },
        _ => Error::Io { path: path.into(), source },
    }
}

/// Runs `command` and returns what it printed, or blames `tool` if it fails.
pub(crate) fn run(tool: &'static str, command: &mut Command) -> Result<String> {
    let output = output(command)?;
    if !output.status.success() {
        return Err(Error::Tool { tool, output: complaint(&output) });
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub(crate) fn complaint(output: &Output) -> String {
    match String::from_utf8_lossy(&output.stderr).trim_end() {
        "" => output.status.to_string(),
        text => text.to_owned(),
    }
}

/// Runs a script through Node itself, since npm's launchers differ between systems.
pub(crate) fn node(script: &Path) -> Command {
    let mut command = Command::new("node");
    command.arg(script);
    command
}
