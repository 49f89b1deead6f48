//! Components that take on the host's look.

mod shell;

pub use shell::*;
