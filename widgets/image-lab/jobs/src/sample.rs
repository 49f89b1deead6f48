//! Draws hills at sunset. It uses only integer arithmetic, so the pixels are the same wherever the job runs.

use image::math::Rect;
use image::{Rgba, RgbaImage};
use mcp_widget_job::JobContext;

use crate::{Size, tiles};

const SIZE: Size = Size { width: 960, height: 640 };
const SUN: (i32, i32) = (640, 290);
const SUN_RADIUS: i32 = 64;

type Colour = [i32; 3];

/// The hills, farthest first. Each has the mean height of its ridge, its wavelength and its colour.
const HILLS: [(i32, i32, Colour); 4] =
    [(370, 410, [176, 104, 132]), (430, 560, [112, 78, 128]), (500, 700, [58, 62, 104]), (575, 900, [22, 42, 58])];

pub(crate) async fn draw(job: &JobContext) -> RgbaImage {
    tiles::assemble(SIZE, tiles::rows(SIZE), job, &draw_tile).await
}

fn draw_tile(area: Rect) -> RgbaImage {
    RgbaImage::from_fn(area.width, area.height, |x, y| {
        let [red, green, blue] = colour_at((area.x + x) as i32, (area.y + y) as i32);
        Rgba([red as u8, green as u8, blue as u8, 255])
    })
}

fn colour_at(x: i32, y: i32) -> Colour {
    let sky = mix([36, 72, 150], [255, 168, 98], y * 256 / 380);
    let from_sun = ((x - SUN.0).pow(2) + (y - SUN.1).pow(2)) - SUN_RADIUS.pow(2);
    let glow = mix(sky, [255, 214, 140], 2_400_000 / (from_sun.max(0) + 14_000));
    let mut colour = mix(glow, [255, 248, 220], -from_sun);
    for (height, length, hill) in HILLS {
        let ridge = height * 256 + 34 * wave(x + height, length) + 11 * wave(x + length, length * 3 / 8);
        colour = mix(colour, mix(hill, [16, 24, 44], y - height), y * 256 - ridge);
    }
    colour
}

/// Returns a wave made of parabolas, with values from -256 to 256.
fn wave(x: i32, length: i32) -> i32 {
    let phase = x % length * 2048 / length - 1024;
    phase * (1024 - phase.abs()) / 1024
}

/// Blends two colours. `share` is the weight of `to`, out of 256.
fn mix(from: Colour, to: Colour, share: i32) -> Colour {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0, 256) / 256)
}
