//! Cuts the large elements of a split widget into parts, and builds the script that reads them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::system::cache::memoize;
use crate::system::files;
use crate::tools::{esbuild, npm};

/// In base64, a part has half the size of the largest resource that every known host accepts. It is a multiple of three
/// bytes, so that the page can join the parts without decoding them.
const PART_BYTES: usize = 384 << 10;
const HASHES_PACKAGE: &str = "@noble/hashes";

/// The bytes of each part in base64, by its name.
pub(crate) type Parts = BTreeMap<String, String>;

/// Adds `bytes` to `parts`, and returns the names of their parts in order.
pub(crate) fn cut(bytes: &[u8], parts: &mut Parts) -> Vec<String> {
    let add = |part: &[u8]| {
        let name = hex::encode(Sha256::digest(part));
        parts.insert(name.clone(), BASE64_STANDARD.encode(part));
        name
    };
    bytes.chunks(PART_BYTES).map(add).collect()
}

/// The npm package that the script has inside it. A browser's own SHA-256 is missing in a host on plain HTTP.
pub(crate) fn bundled_package() -> Result<PathBuf> {
    Ok(npm::HASHES.install()?.join(HASHES_PACKAGE))
}

/// Returns the script that reads the parts before the loader starts.
pub(crate) fn script(scratch: &Path) -> Result<String> {
    memoize(&scratch.join("parts.cache"), &[], || {
        let entry = scratch.join("parts.js");
        files::write(&entry, include_str!("../../js/parts.js"))?;
        files::write(&scratch.join("parts-status.js"), include_str!("../../js/parts-status.js"))?;
        files::write(&scratch.join("unpack.js"), include_str!("../../js/unpack.js"))?;
        let mut flags = Vec::from(esbuild::CLASSIC_SCRIPT.map(String::from));
        // An alias resolves from the working folder, which is where the package is.
        flags.push(format!("--alias:{HASHES_PACKAGE}={HASHES_PACKAGE}"));
        Ok(esbuild::bundle(&entry, &flags, &npm::HASHES.install()?, scratch)?.code)
    })
}
