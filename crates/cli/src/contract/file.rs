//! Reads and writes the contract file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use super::outline::Outline;
use super::source::MARK;

const MAX_FILE_BYTES: u64 = 64 << 20;
const CHECKSUM: &str = "// Checksum: ";

pub struct Saved {
    pub outline: Outline,
    /// Whether the file's tools or types have been edited since the command wrote it.
    pub is_edited: bool,
}

/// Adds the checksum line that lets [`read`] detect edits. It goes after the `@generated` marker on the first line.
pub fn with_checksum(text: &str, outline: &Outline) -> String {
    text.replacen('\n', &format!("\n{CHECKSUM}{}\n", outline.checksum()), 1)
}

/// Returns `None` if the file is missing or blank. Fails if this command did not write it, or cannot parse it any more.
pub fn read(path: &Path) -> anyhow::Result<Option<Saved>> {
    let name = path.display();
    let metadata = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.with_context(|| format!("cannot read {name}"))?,
    };
    let is_not_ours = format!("{name} was not written by this command. Give --out another file, or remove this one");
    ensure!(metadata.is_file() && metadata.len() <= MAX_FILE_BYTES, is_not_ours);
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(None);
    }
    // A project may have put its licence header above the `@generated` marker.
    let mut opening = text.lines().take_while(|line| line.is_empty() || line.starts_with("//"));
    ensure!(opening.any(|line| line.starts_with(MARK)), is_not_ours);
    let advice = || format!("{name} has been edited. Move your own code to another file, and remove this one");
    let outline = Outline::parse(text).with_context(advice)?;
    let checksum = opening.find_map(|line| line.strip_prefix(CHECKSUM));
    let is_edited = checksum.is_some_and(|checksum| checksum.trim() != outline.checksum());
    Ok(Some(Saved { outline, is_edited }))
}

/// Replaces the file atomically, so that it holds either the old text or all of the new text.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    // If the path is a symbolic link, the link stays and its target is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // The file is created here, because tempfile's default permissions let only the owner read it.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(&path)?;
    Ok(())
}
