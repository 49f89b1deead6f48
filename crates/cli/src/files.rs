//! Writes the files that a command produces.

use std::fs;
use std::path::Path;

use anyhow::Context;

/// Creates the file's folder if it is missing, and replaces the file if it exists.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(Path::new(".")))
        .and_then(|()| fs::write(file, contents))
        .with_context(|| format!("cannot write {}", file.display()))
}
