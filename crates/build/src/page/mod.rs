//! The parts of a widget's page other than its WebAssembly module. `html` puts them all into one file.

pub(crate) mod assets;
pub(crate) mod bridge;
pub(crate) mod engine;
pub(crate) mod fonts;
pub(crate) mod html;
pub(crate) mod loader;
pub(crate) mod notices;
pub(crate) mod parts;
pub(crate) mod skeleton;
pub(crate) mod styles;
pub(crate) mod tailwind;
pub(crate) mod workers;
