//! Pictures and documents.

mod carousel;
mod image;
mod markdown;

pub use carousel::*;
pub use image::*;
pub use markdown::*;
