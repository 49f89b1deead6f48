//! Encodes pixels as a file, a few rows at a time.

use std::io::Write;

use image::RgbaImage;
use jpeg_encoder::{ColorType, SamplingFactor};
use mcp_widget_job::JobContext;
use serde::{Deserialize, Serialize};

const JPEG_QUALITY: u8 = 90;
/// The side of a minimum coded unit (MCU) in a JPEG with 4:2:0 chroma subsampling.
const UNIT: u32 = 16;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Transparent pixels become white.
    Jpeg,
    /// Keeps every pixel.
    Png,
}

pub(crate) async fn png(
    image: &RgbaImage,
    is_transparent: bool,
    profile: Option<Vec<u8>>,
    job: &JobContext,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut info = png::Info::with_size(image.width(), image.height());
    info.color_type = if is_transparent { png::ColorType::Rgba } else { png::ColorType::Rgb };
    info.icc_profile = profile.map(Into::into);
    let mut encoder = png::Encoder::with_info(&mut file, info)?;
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    for (y, row) in image.chunks_exact(image.width() as usize * 4).enumerate() {
        if is_transparent {
            rows.write_all(row)?;
        } else {
            rows.write_all(on_white(row).as_flattened())?;
        }
        job.checkpoint(y as f64 / f64::from(image.height())).await;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(file)
}

/// Encodes a JPEG in strips, because the encoder cannot pause within a picture. Data after a restart marker is
/// independent of the data before it. So each row of MCUs is encoded as its own picture, and the scans are joined with
/// restart markers.
pub(crate) async fn jpeg(
    image: &RgbaImage,
    mut profile: Option<Vec<u8>>,
    job: &JobContext,
) -> Result<Vec<u8>, jpeg_encoder::EncodingError> {
    let width = image.width();
    let height = image.height();
    let mut file = Vec::new();
    for (index, rows) in image.chunks((width * UNIT * 4) as usize).enumerate() {
        let mut strip = encode_strip(rows, width, profile.take())?;
        let Layout { height_at, scan_at } = Layout::of(&strip);
        let end = strip.len() - END_OF_IMAGE.len();
        if index == 0 {
            strip[height_at..][..2].copy_from_slice(&(height as u16).to_be_bytes());
            file.extend_from_slice(&strip[..end]);
        } else {
            file.extend([0xff, FIRST_RESTART + ((index - 1) % 8) as u8]);
            file.extend_from_slice(&strip[scan_at..end]);
        }
        job.checkpoint(index as f64 * f64::from(UNIT) / f64::from(height)).await;
    }
    file.extend(END_OF_IMAGE);
    Ok(file)
}

fn encode_strip(rgba: &[u8], width: u32, profile: Option<Vec<u8>>) -> Result<Vec<u8>, jpeg_encoder::EncodingError> {
    let rgb = on_white(rgba);
    let mut strip = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut strip, JPEG_QUALITY);
    encoder.set_sampling_factor(SamplingFactor::F_2_2);
    encoder.set_restart_interval(width.div_ceil(UNIT) as u16);
    if let Some(profile) = profile {
        encoder.add_icc_profile(&profile)?;
    }
    encoder.encode(rgb.as_flattened(), width as u16, (rgb.len() / width as usize) as u16, ColorType::Rgb)?;
    Ok(strip)
}

fn on_white(rgba: &[u8]) -> Vec<[u8; 3]> {
    let blend = |&[red, green, blue, alpha]: &[u8; 4]| match alpha {
        255 => [red, green, blue],
        _ => [red, green, blue].map(|level| 255 - (u32::from(255 - level) * u32::from(alpha) / 255) as u8),
    };
    rgba.as_chunks().0.iter().map(blend).collect()
}

const START_OF_FRAME: u8 = 0xc0;
const START_OF_SCAN: u8 = 0xda;
const FIRST_RESTART: u8 = 0xd0;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

/// The byte offsets of the parts of an encoded strip.
struct Layout {
    height_at: usize,
    scan_at: usize,
}

impl Layout {
    fn of(strip: &[u8]) -> Self {
        let mut at = 2;
        let mut height_at = 0;
        loop {
            // A segment starts with 0xff, its kind, and a length that includes the length field.
            let kind = strip[at + 1];
            let length = u16::from_be_bytes([strip[at + 2], strip[at + 3]]);
            if kind == START_OF_FRAME {
                height_at = at + 5;
            }
            at += 2 + usize::from(length);
            if kind == START_OF_SCAN {
                return Self { height_at, scan_at: at };
            }
        }
    }
}
