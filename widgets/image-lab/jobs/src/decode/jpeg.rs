use std::cell::Cell;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};

use mcp_widget_job::{JobContext, JobError};
use moxcms::DataColorSpace;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use super::jpeg_repair::{Repaired, START_OF_SCAN, repair};
use super::{CUT_SHORT, Decoded, UNKNOWN_COLOURS, damaged, widen};
use crate::colour::Conversion;
use crate::geometry::Turn;
use crate::{Size, tiles};

/// The most rows that the decoder returns at once.
const ROWS: usize = 32;

pub(super) async fn decode(file: &[u8], job: &JobContext) -> Result<Decoded, JobError> {
    let Repaired { file, had_end } = &repair(file);
    let explain = |error| if *had_end { damaged(error) } else { damaged(CUT_SHORT) };
    let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let shown = Cell::new(file.len());
    let mut decoder = JpegDecoder::new_with_options(Partial { cursor: Cursor::new(file), shown: &shown }, options);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) =
        decoder.dimensions().filter(|(_, height)| *height > 0).ok_or_else(|| damaged("it has no size"))?;
    let size = Size { width: width as u32, height: height as u32 }.check()?;
    let first_scan = decoder.inner_reader().position().map_err(|_| damaged(CUT_SHORT))? as usize;
    let turn = decoder.exif().map(|exif| Turn::from_exif(exif)).unwrap_or_default();
    let mut profile = decoder.icc_profile();
    let mut losses = Vec::new();
    // The decoder's own conversion from CMYK to RGB ignores the ICC profile.
    let mut from_inks = None;
    if matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
        && let Some(profile) = profile.take()
    {
        from_inks = Conversion::new(&profile).filter(|conversion| conversion.space == DataColorSpace::Cmyk);
        match from_inks {
            Some(_) => decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::CMYK)),
            None => losses.push(UNKNOWN_COLOURS.into()),
        }
    }
    let channels = if from_inks.is_some() { 4 } else { 3 };

    // A progressive file yields no rows before its last scan. The decoder pauses only when it runs out of input, and
    // then restarts the current scan, so the input is revealed to it one scan at a time.
    let show_next_scan = |after: usize| {
        shown.set(next_scan(file, after).map_or(file.len(), |next| (next + 16).min(file.len())));
    };
    let scans_share = if decoder.buffers_all_coefficients() == Some(true) { 0.6 } else { 0.0 };
    if scans_share > 0.0 {
        show_next_scan(first_scan);
    }

    let mut image = tiles::blank(size, job).await;
    let mut session = decoder.scanline_output();
    let mut samples = vec![0; ROWS * width * channels];
    loop {
        let y = session.output_scanline();
        match session.read_scanlines(&mut samples, width * channels).map_err(explain)? {
            ScanlineReadStatus::RowsProcessed { rows } => {
                let samples = &mut samples[..rows * width * channels];
                if from_inks.is_some() {
                    // A CMYK JPEG stores inverted values, in which 255 means no ink.
                    samples.iter_mut().for_each(|ink| *ink = !*ink);
                }
                widen(samples, channels, &mut (*image)[y * width * 4..]);
                job.stage(scans_share, 1.0).checkpoint((y + rows) as f64 / height as f64).await;
            }
            ScanlineReadStatus::NeedMoreInput if shown.get() < file.len() => {
                job.checkpoint(scans_share * shown.get() as f64 / file.len() as f64).await;
                show_next_scan(shown.get());
            }
            ScanlineReadStatus::Complete if y == height => break,
            _ => return Err(damaged(CUT_SHORT)),
        }
    }
    if let Some(conversion) = from_inks {
        conversion.apply(&mut image, &job.stage(1.0, 1.0)).await;
    }
    Ok(Decoded { image, turn, is_transparent: false, profile, losses })
}

/// Finds the next start-of-scan marker. A plain search works, because those two bytes never occur inside a scan's data.
fn next_scan(file: &[u8], start: usize) -> Option<usize> {
    Some(start + file.get(start..)?.windows(2).position(|pair| pair == [0xff, START_OF_SCAN])?)
}

/// A file of which only the first bytes can be read so far.
struct Partial<'a> {
    cursor: Cursor<&'a [u8]>,
    shown: &'a Cell<usize>,
}

impl BufRead for Partial<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.cursor.get_ref().get(self.cursor.position() as usize..self.shown.get()).unwrap_or_default())
    }

    fn consume(&mut self, count: usize) {
        self.cursor.consume(count);
    }
}

impl Read for Partial<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl Seek for Partial<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(to)
    }
}
