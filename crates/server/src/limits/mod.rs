//! The limits that hold over every transport, and the share of each that one caller may use.

pub(crate) mod fair;
pub(crate) mod owner;
pub(crate) mod size;
