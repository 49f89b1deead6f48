//! Images, carousels and Markdown.

mod carousel;
mod flanking;
mod image;
mod markdown;

pub use carousel::*;
pub use image::*;
pub use markdown::*;
