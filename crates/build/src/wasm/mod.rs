//! The stages that turn a widget crate into an optimized WebAssembly module and its JavaScript glue.

pub(crate) mod binaryen;
pub(crate) mod bindgen;
pub(crate) mod compile;
pub(crate) mod features;
pub(crate) mod function_order;
pub(crate) mod link;
pub(crate) mod npm_imports;
pub(crate) mod streams;
