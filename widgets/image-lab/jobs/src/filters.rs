//! Changes pixels: resizing, blurring and colour.

use image::imageops::{self, FilterType, colorops};
use image::math::Rect;
use image::{GrayImage, Luma, Pixel, Rgb, RgbaImage};
use mcp_widget_job::JobContext;

use crate::{Edits, Size, tiles};

/// A weaker blur changes no pixel.
const MIN_BLUR: f32 = 0.3;
/// From this strength on, three box blurs approximate a Gaussian blur well enough, and are faster.
const BOX_BLUR_FROM: f32 = 3.0;

/// Resizes, and then blurs.
pub(crate) async fn resample(
    mut image: RgbaImage,
    size: Size,
    sigma: f32,
    is_transparent: bool,
    job: &JobContext,
) -> RgbaImage {
    let resizes = size != Size::of(&image);
    let blurs = sigma >= MIN_BLUR;
    // Alpha is premultiplied, or else the colour of transparent pixels would bleed into their neighbours.
    let weighs_by_alpha = is_transparent && (resizes || blurs);
    if weighs_by_alpha {
        tiles::update(&mut image, &job.stage(0.0, 0.0), &premultiply).await;
    }
    let resized = if !blurs {
        1.0
    } else if resizes {
        0.3
    } else {
        0.0
    };
    if resizes {
        image = resize(image, size, &job.stage(0.0, resized)).await;
    }
    if blurs {
        let square = Size { width: 192, height: 192 };
        image = tiles::assemble(size, square, &job.stage(resized, 1.0), &|area| blur(&image, area, sigma)).await;
    }
    if weighs_by_alpha {
        tiles::update(&mut image, &job.stage(1.0, 1.0), &unpremultiply).await;
    }
    image
}

/// Resizes the height first and then the width, because a pass in one direction can be split into strips without seams.
async fn resize(image: RgbaImage, size: Size, job: &JobContext) -> RgbaImage {
    let source = Size::of(&image);
    let pass = |image: &RgbaImage, from: Rect, to: Rect| {
        imageops::resize(&tiles::cut(image, from), to.width, to.height, FilterType::Triangle)
    };
    let largest = Size { width: source.width.max(size.width), height: source.height.max(size.height) };

    let halfway = Size { width: source.width, height: size.height };
    let strip = Size { height: size.height, ..tiles::columns(largest) };
    let draw = |area| pass(&image, Rect { height: source.height, ..area }, area);
    let tall = tiles::assemble(halfway, strip, &job.stage(0.0, 0.7), &draw).await;
    drop(image);

    let strip = Size { width: size.width, ..tiles::rows(largest) };
    let draw = |area| pass(&tall, Rect { width: source.width, ..area }, area);
    tiles::assemble(size, strip, &job.stage(0.7, 1.0), &draw).await
}

fn blur(image: &RgbaImage, area: Rect, sigma: f32) -> RgbaImage {
    // The margin covers the reach of both the Gaussian and the box blur.
    let margin = (3.0 * sigma) as u32 + 6;
    let x = area.x.saturating_sub(margin);
    let y = area.y.saturating_sub(margin);
    let width = (area.x + area.width + margin).min(image.width()) - x;
    let height = (area.y + area.height + margin).min(image.height()) - y;
    let wider = tiles::cut(image, Rect { x, y, width, height });
    let blurred =
        if sigma < BOX_BLUR_FROM { imageops::blur(&wider, sigma) } else { imageops::fast_blur(&wider, sigma) };
    tiles::cut(&blurred, Rect { x: area.x - x, y: area.y - y, ..area })
}

fn premultiply(pixels: &mut [[u8; 4]]) {
    for [colour @ .., alpha] in pixels {
        *colour = colour.map(|level| ((u32::from(level) * u32::from(*alpha) + 127) / 255) as u8);
    }
}

fn unpremultiply(pixels: &mut [[u8; 4]]) {
    for [colour @ .., alpha] in pixels {
        let alpha = u32::from(*alpha).max(1);
        *colour = colour.map(|level| ((u32::from(level) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}

pub(crate) async fn adjust(image: &mut RgbaImage, edits: &Edits, job: &JobContext) {
    if [edits.brightness, edits.contrast, edits.saturation] == [0.0; 3] {
        return;
    }
    let mut levels = GrayImage::from_fn(256, 1, |level, _| Luma([level as u8]));
    colorops::brighten_in_place(&mut levels, (edits.brightness * 1.28) as i32);
    if edits.contrast != 0.0 {
        colorops::contrast_in_place(&mut levels, edits.contrast as f32 / 2.0);
    }
    let saturation = (256.0 + edits.saturation * 2.56).round() as i32;
    let change = |pixels: &mut [[u8; 4]]| {
        for [colour @ .., _] in pixels {
            let toned = colour.map(|level| levels.as_raw()[usize::from(level)]);
            let grey = i32::from(Rgb(toned).to_luma()[0]);
            *colour = toned.map(|level| (grey + (i32::from(level) - grey) * saturation / 256).clamp(0, 255) as u8);
        }
    };
    tiles::update(image, job, &change).await;
}

pub(crate) async fn histogram(image: &RgbaImage, job: &JobContext) -> [Vec<u32>; 3] {
    let mut counts = [[0; 64]; 3];
    for (y, row) in image.chunks_exact(image.width() as usize * 4).enumerate() {
        count(row.as_chunks().0, &mut counts);
        job.checkpoint(y as f64 / f64::from(image.height())).await;
    }
    counts.map(Vec::from)
}

fn count(pixels: &[[u8; 4]], counts: &mut [[u32; 64]; 3]) {
    for pixel in pixels.iter().filter(|[.., alpha]| *alpha > 0) {
        for (channel, level) in counts.iter_mut().zip(pixel) {
            channel[usize::from(level / 4)] += 1;
        }
    }
}
