//! Tailwind 4, which turns the widget's style sheets and the classes in its source into one plain sheet.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::page::styles;
use crate::system::files;
use crate::system::process;
use crate::tools::npm;

/// Returns the path of the compiled sheet, and the files that were read for it.
pub(crate) fn compile(sheets: &[PathBuf], sources: &Path, scratch: &Path) -> Result<(PathBuf, Vec<PathBuf>)> {
    let modules = npm::TAILWIND.install()?;
    let [script, theme, entry, output] =
        ["tailwind.mjs", "theme.css", "tailwind-entry.css", "tailwind.css"].map(|name| scratch.join(name));
    files::write(&script, include_str!("../../js/tailwind.mjs"))?;
    files::write(&theme, include_str!("../../page/tailwind.css"))?;
    files::write(&scratch.join("empty.css"), "")?;
    files::write(&entry, styles::imports([&theme].into_iter().chain(sheets)))?;
    let printed = process::run("Tailwind", process::node(&script).args([&modules, &entry, sources, &output]))?;
    // Only the last line is ours, because a plugin may print too.
    let last_line = printed.lines().last().unwrap_or_default();
    let mut inputs: Vec<PathBuf> = serde_json::from_str(last_line).map_err(Error::from_tool("Tailwind"))?;
    inputs.retain(|file| !file.starts_with(&modules));
    Ok((output, inputs))
}
