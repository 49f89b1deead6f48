use sha2::{Digest, Sha256};

/// The first 32 hexadecimal digits of the text's SHA-256.
pub(crate) fn short_hash(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..16])
}
