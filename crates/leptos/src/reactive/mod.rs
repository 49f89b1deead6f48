//! The reactive primitives that the hooks and the components share.

mod effect;
mod erased;

pub(crate) use effect::{after, effect, hold};
pub(crate) use erased::{Cached, Stored};
