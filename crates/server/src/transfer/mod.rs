//! Files that a widget uploads or downloads in parts.

pub(crate) mod download;
pub(crate) mod upload;
