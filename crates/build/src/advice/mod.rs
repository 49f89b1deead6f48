//! Explains why a crate does not work in a browser: which crate it is, and the way out.
//!
//! Such a crate fails at one of three points. It does not compile, it imports a function that nothing provides, or the
//! standard library panics when the crate calls it.

pub(crate) mod compiling;
pub(crate) mod imports;
pub(crate) mod panics;
