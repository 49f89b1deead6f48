//! Moves pixels without changing them.

use image::math::Rect;
use image::metadata::Orientation;
use image::{RgbaImage, imageops};
use mcp_widget_job::JobContext;

use crate::{Size, tiles};

const SQUARE: Size = Size { width: 256, height: 256 };

/// Quarter turns clockwise, and then a mirroring from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turn {
    pub quarters: u8,
    pub is_mirrored: bool,
}

impl Turn {
    /// Returns the turn that makes a photo upright, according to its EXIF orientation.
    pub fn from_exif(exif: &[u8]) -> Self {
        let (quarters, is_mirrored) = match Orientation::from_exif_chunk(exif) {
            None | Some(Orientation::NoTransforms) => (0, false),
            Some(Orientation::Rotate90) => (1, false),
            Some(Orientation::Rotate180) => (2, false),
            Some(Orientation::Rotate270) => (3, false),
            Some(Orientation::FlipHorizontal) => (0, true),
            Some(Orientation::Rotate90FlipH) => (1, true),
            Some(Orientation::FlipVertical) => (2, true),
            Some(Orientation::Rotate270FlipH) => (3, true),
        };
        Self { quarters, is_mirrored }
    }
}

pub(crate) async fn turn(image: RgbaImage, turn: Turn, job: &JobContext) -> RgbaImage {
    if turn == Turn::default() {
        return image;
    }
    let size = Size::of(&image).turned(turn.quarters);
    tiles::assemble(size, SQUARE, job, &|area| turned_tile(&image, turn, size, area)).await
}

fn turned_tile(image: &RgbaImage, turn: Turn, size: Size, area: Rect) -> RgbaImage {
    let Rect { width, height, y: top, .. } = area;
    let left = if turn.is_mirrored { size.width - area.x - width } else { area.x };
    let right = size.width - left - width;
    let bottom = size.height - top - height;
    let cut = |x, y, width, height| tiles::cut(image, Rect { x, y, width, height });
    let mut tile = match turn.quarters % 4 {
        0 => cut(left, top, width, height),
        1 => imageops::rotate90(&cut(top, right, height, width)),
        2 => imageops::rotate180(&cut(right, bottom, width, height)),
        _ => imageops::rotate270(&cut(bottom, left, height, width)),
    };
    if turn.is_mirrored {
        imageops::flip_horizontal_in_place(&mut tile);
    }
    tile
}

pub(crate) async fn crop(image: RgbaImage, kept: Rect, job: &JobContext) -> RgbaImage {
    let size = Size { width: kept.width, height: kept.height };
    if size == Size::of(&image) {
        return image;
    }
    let draw = |area: Rect| tiles::cut(&image, Rect { x: kept.x + area.x, y: kept.y + area.y, ..area });
    tiles::assemble(size, tiles::rows(size), job, &draw).await
}
