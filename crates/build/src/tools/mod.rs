//! The external programs that a build needs.

pub(crate) mod cargo;
pub(crate) mod esbuild;
pub(crate) mod npm;
pub(crate) mod toolchain;
