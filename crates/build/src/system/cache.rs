//! Caches the result of a stage, so that it is skipped while its inputs are unchanged.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::system::files;

/// The environment variable that overrides the user's cache folder, which holds npm packages and wasm-bindgen builds.
pub(crate) const FOLDER_VARIABLE: &str = "MCP_WIDGET_CACHE";

/// The folder that all of a user's projects share.
pub(crate) fn user_folder() -> Result<PathBuf> {
    let chosen = std::env::var_os(FOLDER_VARIABLE).map(PathBuf::from);
    match chosen.or_else(|| Some(dirs::cache_dir()?.join("mcp-widget"))) {
        Some(folder) => files::at(&folder, std::path::absolute(&folder)),
        None => Err(Error::Settings(format!("this user has no cache folder; set {FOLDER_VARIABLE} to one"))),
    }
}

pub(crate) fn digest(parts: &[&[u8]]) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part.len().to_le_bytes());
        hasher.update(part);
    }
    hex::encode(&hasher.finalize()[..12])
}

/// Returns what `file` holds if it was made from the same `inputs`; otherwise calls `make` and stores the result.
pub(crate) fn memoize<T: Serialize + DeserializeOwned>(
    file: &Path,
    inputs: &[&[u8]],
    make: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let key = format!("{}-{}\n", env!("BUILDER_FINGERPRINT"), digest(inputs));
    let stored = fs::read_to_string(file).unwrap_or_default();
    if let Some(value) = stored.strip_prefix(&key).and_then(|json| serde_json::from_str(json).ok()) {
        return Ok(value);
    }
    let value = make()?;
    files::write(file, key + &serde_json::json!(value).to_string())?;
    Ok(value)
}
