//! Decodes a file into pixels, a few rows at a time.

mod jpeg;
mod jpeg_repair;
mod png;
mod png_colour;

use std::fmt::Display;

use image::RgbaImage;
use mcp_widget_job::{JobContext, JobError};
use moxcms::DataColorSpace;

use crate::colour::Conversion;
use crate::geometry::Turn;

pub(crate) struct Decoded {
    /// The pixels as the file stores them, before any rotation.
    pub image: RgbaImage,
    /// The rotation and mirroring that make the image upright.
    pub turn: Turn,
    pub is_transparent: bool,
    /// The ICC profile of its RGB values. Without one they are sRGB.
    pub profile: Option<Vec<u8>>,
    pub losses: Vec<String>,
}

pub(crate) async fn decode(file: &[u8], job: &JobContext) -> Result<Decoded, JobError> {
    let mut decoded = match file {
        [0xff, 0xd8, 0xff, ..] => jpeg::decode(file, job).await?,
        [0x89, b'P', b'N', b'G', ..] => png::decode(file, job).await?,
        _ => return Err(JobError::new("It is neither a JPEG nor a PNG file. Export it as one, and open that.")),
    };
    if let Some(profile) = decoded.profile.take() {
        match Conversion::new(&profile) {
            Some(conversion) if conversion.space == DataColorSpace::Rgb => decoded.profile = Some(profile),
            // A saved file is RGB and cannot carry a greyscale profile, so the pixels are converted now.
            Some(conversion) if conversion.space == DataColorSpace::Gray && is_grey(&decoded.image) => {
                conversion.apply(&mut decoded.image, &job.stage(1.0, 1.0)).await;
            }
            _ => decoded.losses.push(UNKNOWN_COLOURS.into()),
        }
    }
    Ok(decoded)
}

/// Whether every pixel is grey. Some programs leave a greyscale profile in a file that has since gained colour.
fn is_grey(image: &RgbaImage) -> bool {
    image.as_chunks().0.iter().all(|&[red, green, blue, _]| red == green && green == blue)
}

fn damaged(cause: impl Display) -> JobError {
    let cause = cause.to_string();
    JobError::new(format!(
        "The file is damaged, or of a kind that cannot be read ({}). Try another copy.",
        cause.trim()
    ))
}

const CUT_SHORT: &str = "it is cut short";
const UNKNOWN_COLOURS: &str = "Its colours may be wrong, since their profile is damaged or not supported.";

/// Expands grey, grey with alpha, RGB or RGBA samples into RGBA pixels. Returns whether all of them are opaque.
fn widen(samples: &[u8], channels: usize, pixels: &mut [u8]) -> bool {
    let mut least_alpha = 255;
    for (pixel, sample) in pixels.as_chunks_mut().0.iter_mut().zip(samples.chunks_exact(channels)) {
        *pixel = match *sample {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha, ..] => [red, green, blue, alpha],
            [] => unreachable!("a pixel has a channel"),
        };
        least_alpha = pixel[3].min(least_alpha);
    }
    least_alpha == 255
}
