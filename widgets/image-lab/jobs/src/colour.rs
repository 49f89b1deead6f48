//! Colour management. The edits work on a file's own RGB values, and a saved file keeps their profile. A canvas and a
//! model know only sRGB, so they get converted pixels.

use std::sync::Arc;

use image::RgbaImage;
use mcp_widget_job::JobContext;
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

const PIXELS_PER_STEP: usize = 4096;

/// Converts pixels to sRGB.
pub(crate) struct Conversion {
    /// What the profile describes: RGB, grey or CMYK.
    pub space: DataColorSpace,
    transform: Arc<Transform8BitExecutor>,
}

impl Conversion {
    /// Returns `None` for an ICC profile that is damaged or of an unknown kind.
    pub fn new(profile: &[u8]) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(profile).ok()?;
        let layout = match profile.color_space {
            DataColorSpace::Rgb | DataColorSpace::Cmyk => Layout::Rgba,
            DataColorSpace::Gray => Layout::GrayAlpha,
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, TransformOptions::default()).ok()?;
        Some(Self { space: profile.color_space, transform })
    }

    /// Converts `image` in place. For a CMYK profile, its four channels must hold the inks.
    pub async fn apply(&self, image: &mut RgbaImage, job: &JobContext) {
        let steps = image.len().div_ceil(4 * PIXELS_PER_STEP);
        for (step, pixels) in image.chunks_mut(4 * PIXELS_PER_STEP).enumerate() {
            self.convert(pixels);
            job.checkpoint(step as f64 / steps as f64).await;
        }
    }

    fn convert(&self, pixels: &mut [u8]) {
        let source = match self.space {
            DataColorSpace::Gray => {
                pixels.as_chunks().0.iter().flat_map(|&[grey, _, _, alpha]| [grey, alpha]).collect()
            }
            _ => pixels.to_vec(),
        };
        self.transform.transform(&source, pixels).expect("both have the same number of pixels");
    }
}

/// Converts `image` to sRGB. An image with no profile is assumed to be sRGB already.
pub(crate) async fn to_srgb(image: &mut RgbaImage, profile: Option<&[u8]>, job: &JobContext) {
    if let Some(conversion) = profile.and_then(Conversion::new) {
        conversion.apply(image, job).await;
    }
}
