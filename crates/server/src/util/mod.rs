//! Small helpers that every layer uses.

pub(crate) mod hash;
pub(crate) mod text;
pub(crate) mod wire;
