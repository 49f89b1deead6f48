//! What the user has asked for, and the sizes that follow from it.

use image::RgbaImage;
use image::math::Rect;
use mcp_widget_job::JobError;
use serde::{Deserialize, Serialize};

const MAX_PIXELS: u64 = 25_000_000;
const MAX_SIDE: u32 = 16_384;
/// The greatest [`Edits::blur`].
pub const MAX_BLUR: f64 = 20.0;

/// An image's size, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// At least 1.
    pub width: u32,
    /// At least 1.
    pub height: u32,
}

impl Size {
    pub(crate) fn of(image: &RgbaImage) -> Self {
        Self { width: image.width(), height: image.height() }
    }

    pub(crate) fn turned(self, quarters: u8) -> Self {
        if quarters % 2 == 1 { Self { width: self.height, height: self.width } } else { self }
    }

    /// Scales down until no side is longer than `side`, and keeps the aspect ratio.
    pub(crate) fn within(self, side: u32) -> Self {
        self.scaled((f64::from(side) / f64::from(self.width.max(self.height))).min(1.0))
    }

    fn scaled(self, factor: f64) -> Self {
        let [width, height] = [self.width, self.height].map(|side| (f64::from(side) * factor).round().max(1.0) as u32);
        Self { width, height }
    }

    /// Refuses a size that is past the lab's limits.
    pub fn check(self) -> Result<Self, JobError> {
        let Self { width, height } = self;
        if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
            return Err(JobError::new(format!(
                "{width} × {height} pixels is past the limit of {} megapixels and {MAX_SIDE} pixels a side. Make the \
                 picture smaller.",
                MAX_PIXELS / 1_000_000
            )));
        }
        Ok(self)
    }
}

/// The changes to an upright photo, in the order in which they are made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    /// The number of clockwise quarter turns, from 0 to 3.
    pub quarter_turns: u8,
    /// What is cut from the top, right, bottom and left, in percent.
    pub crop: [f64; 4],
    /// What the width and the height are multiplied by.
    pub scale: f64,
    /// The blur's standard deviation, in pixels of the output.
    pub blur: f64,
    /// From -100 to 100.
    pub brightness: f64,
    /// From -100 to 100.
    pub contrast: f64,
    /// From -100 to 100.
    pub saturation: f64,
}

impl Default for Edits {
    fn default() -> Self {
        let [blur, brightness, contrast, saturation] = [0.0; 4];
        Self { quarter_turns: 0, crop: [0.0; 4], scale: 1.0, blur, brightness, contrast, saturation }
    }
}

impl Edits {
    /// Turns the picture clockwise, and its crop with it.
    pub fn turn(&mut self, quarters: u8) {
        self.quarter_turns = (self.quarter_turns + quarters) % 4;
        self.crop.rotate_right(usize::from(quarters % 4));
    }

    /// Returns the size of a photo of size `upright` after turning and cropping, but before scaling.
    pub fn cropped_size(&self, upright: Size) -> Size {
        let Rect { width, height, .. } = self.crop_area(upright.turned(self.quarter_turns));
        Size { width, height }
    }

    /// Returns the size of a photo of size `upright` after all the edits.
    pub fn output_size(&self, upright: Size) -> Size {
        self.cropped_size(upright).scaled(self.scale)
    }

    /// Returns the area that the crop keeps, which has at least one pixel.
    pub(crate) fn crop_area(&self, turned: Size) -> Rect {
        let span = |length: u32, before: f64, after: f64| {
            let [before, after] = [before, after].map(|percent| (f64::from(length) * percent / 100.0).round() as u32);
            let start = before.min(length - 1);
            (start, (length - start).saturating_sub(after).max(1))
        };
        let [top, right, bottom, left] = self.crop;
        let (x, width) = span(turned.width, left, right);
        let (y, height) = span(turned.height, top, bottom);
        Rect { x, y, width, height }
    }
}
