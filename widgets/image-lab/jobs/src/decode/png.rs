use std::io::Cursor;

use mcp_widget_job::{JobContext, JobError};
use png::{BitDepth, Decoder, DecodingError, InterlaceInfo, Transformations, expand_interlaced_row};

use super::{CUT_SHORT, Decoded, UNKNOWN_COLOURS, damaged, png_colour, widen};
use crate::geometry::Turn;
use crate::{Size, tiles};

pub(super) async fn decode(file: &[u8], job: &JobContext) -> Result<Decoded, JobError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    let size = Size { width, height }.check()?;
    let mut reader = decoder.read_info().map_err(explain)?;
    let channels = reader.output_color_type().0.samples();

    let mut image = tiles::blank(size, job).await;
    let stride = width as usize * 4;
    let mut pixels = Vec::new();
    let mut written = 0;
    let mut is_opaque = true;
    while written < image.len() {
        let row = reader.next_interlaced_row().map_err(explain)?.ok_or_else(|| damaged(CUT_SHORT))?;
        pixels.resize(row.data().len() / channels * 4, 0);
        is_opaque &= widen(row.data(), channels, &mut pixels);
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => expand_interlaced_row(&mut image, stride, &pixels, pass, 32),
            InterlaceInfo::Null(_) => (*image)[written..][..stride].copy_from_slice(&pixels),
        }
        written += pixels.len();
        job.checkpoint(written as f64 / image.len() as f64).await;
    }
    // EXIF data may follow the pixels. A file that is truncated after the pixels is accepted, as it is by browsers.
    match reader.finish() {
        Ok(()) | Err(DecodingError::IoError(_)) => {}
        Err(error) => return Err(damaged(error)),
    }

    let info = reader.info();
    let mut losses = Vec::new();
    if info.bit_depth == BitDepth::Sixteen {
        losses.push("Its 16 bits of colour are cut to 8.".into());
    }
    if info.is_animated() {
        losses.push("Only the first frame of its animation is kept.".into());
    }
    let turn = info.exif_metadata.as_deref().map(Turn::from_exif).unwrap_or_default();
    let profile = png_colour::profile(info).unwrap_or_else(|_| {
        losses.push(UNKNOWN_COLOURS.into());
        None
    });
    Ok(Decoded { image, turn, is_transparent: !is_opaque, profile, losses })
}

fn explain(error: DecodingError) -> JobError {
    match error {
        // The file is in memory, so reading fails only at its end.
        DecodingError::IoError(_) => damaged(CUT_SHORT),
        other => damaged(other),
    }
}
