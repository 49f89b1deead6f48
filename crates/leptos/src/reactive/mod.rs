//! The reactive primitives that the hooks and the components share.

mod effect;
mod erased;
mod slices;
mod work;

pub(crate) use effect::{after, effect, hold};
pub(crate) use erased::{Cached, Stored};
pub(crate) use slices::{finish, in_slices, pause};
pub(crate) use work::{Work, has_paused_work_after, work_count};
