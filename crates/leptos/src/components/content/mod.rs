//! Images, canvases, carousels and Markdown.

#[cfg(feature = "canvas")]
mod canvas;
mod carousel;
mod flanking;
mod image;
mod markdown;

#[cfg(feature = "canvas")]
pub use self::canvas::*;
pub use carousel::*;
pub use image::*;
pub use markdown::*;
