//! Files, child processes, and the cache that lets a stage be skipped.

pub(crate) mod cache;
pub(crate) mod files;
pub(crate) mod process;
