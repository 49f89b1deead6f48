//! Splits work into tiles, with a checkpoint after each, because the `image` crate's functions cannot be interrupted.

use image::RgbaImage;
use image::math::Rect;
use mcp_widget_job::JobContext;

use crate::Size;

/// Most operations take a few milliseconds on a tile of this size.
const TILE_PIXELS: u32 = 1 << 16;

/// The size of a tile that has whole rows.
pub(crate) fn rows(size: Size) -> Size {
    Size { width: size.width, height: (TILE_PIXELS / size.width).max(1) }
}

/// The size of a tile that has whole columns.
pub(crate) fn columns(size: Size) -> Size {
    rows(size.turned(1)).turned(1)
}

/// Allocates a blank image in steps, because zeroing a large one at once would block for too long.
pub(crate) async fn blank(size: Size, job: &JobContext) -> RgbaImage {
    let length = size.width as usize * size.height as usize * 4;
    let mut bytes = Vec::with_capacity(length);
    while bytes.len() < length {
        bytes.resize(length.min(bytes.len() + (1 << 20)), 0);
        job.checkpoint(0.0).await;
    }
    RgbaImage::from_raw(size.width, size.height, bytes).expect("the length fits")
}

/// Makes a picture from what `draw` gives for each of its areas.
pub(crate) async fn assemble(size: Size, tile: Size, job: &JobContext, draw: &dyn Fn(Rect) -> RgbaImage) -> RgbaImage {
    let mut image = blank(size, job).await;
    let [across, down] = [size.width.div_ceil(tile.width), size.height.div_ceil(tile.height)];
    for index in 0..across * down {
        let x = index % across * tile.width;
        let y = index / across * tile.height;
        let area = Rect { x, y, width: tile.width.min(size.width - x), height: tile.height.min(size.height - y) };
        paste(&mut image, &draw(area), area);
        job.checkpoint(f64::from(index + 1) / f64::from(across * down)).await;
    }
    image
}

/// Changes the pixels in place.
pub(crate) async fn update(image: &mut RgbaImage, job: &JobContext, change: &dyn Fn(&mut [[u8; 4]])) {
    let parts = image.as_chunks_mut().0.chunks_mut(TILE_PIXELS as usize);
    let count = parts.len() as f64;
    for (index, part) in parts.enumerate() {
        change(part);
        job.checkpoint((index + 1) as f64 / count).await;
    }
}

pub(crate) fn cut(image: &RgbaImage, area: Rect) -> RgbaImage {
    let mut bytes = Vec::with_capacity(area.width as usize * area.height as usize * 4);
    for y in area.y..area.y + area.height {
        bytes.extend_from_slice(&image.as_raw()[offset(image, area.x, y)..][..area.width as usize * 4]);
    }
    RgbaImage::from_raw(area.width, area.height, bytes).expect("the length fits")
}

fn paste(image: &mut RgbaImage, tile: &RgbaImage, area: Rect) {
    for (y, row) in (area.y..).zip(tile.chunks_exact(area.width as usize * 4)) {
        let start = offset(image, area.x, y);
        (**image)[start..][..row.len()].copy_from_slice(row);
    }
}

fn offset(image: &RgbaImage, x: u32, y: u32) -> usize {
    (y as usize * image.width() as usize + x as usize) * 4
}
