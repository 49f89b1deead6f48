//! Files that a widget uploads, downloads or reads in parts.

pub(crate) mod download;
pub(crate) mod range;
pub(crate) mod upload;
