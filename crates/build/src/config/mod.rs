//! The project's workspace, and each widget's settings in it.

pub(crate) mod opt_level;
pub(crate) mod settings;
pub(crate) mod workspace;
