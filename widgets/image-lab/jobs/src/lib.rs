//! The pixel work of the image lab. The widget keeps only the file, a small copy and a list of edits, so the whole
//! picture exists only inside a job.

mod colour;
mod decode;
mod edits;
mod encode;
mod filters;
mod geometry;
mod sample;
mod tiles;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use image::RgbaImage;
use mcp_widget_job::{Buffer, Job, JobContext, JobError, Place};
use serde::{Deserialize, Serialize};

pub use edits::{Edits, MAX_BLUR, Size};
pub use encode::Format;

/// The most bytes that a file may have, to be opened or saved.
pub const MAX_FILE_BYTES: usize = 50_000_000;
/// The longer side of a preview, and of what the model is shown.
pub const PREVIEW_SIDE: u32 = 1024;

/// Pixels, as a canvas takes them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    /// Its width and height.
    pub size: Size,
    /// Red, green, blue and alpha, row by row.
    pub rgba: Buffer,
}

impl From<RgbaImage> for Picture {
    fn from(image: RgbaImage) -> Self {
        Self { size: Size::of(&image), rgba: image.into_raw().into() }
    }
}

/// Draws the picture with which the lab opens, as a JPEG file. It is the only job that may run on the server, since the
/// others handle the user's photo.
pub struct DrawSample;

impl Job for DrawSample {
    const NAME: &str = "draw_sample_image";
    const PLACES: &[Place] = &[Place::Worker, Place::Server, Place::Page];
    type Input = ();
    type Output = Buffer;

    async fn run((): (), job: JobContext) -> Result<Buffer, JobError> {
        let image = sample::draw(&job.stage(0.0, 0.5)).await;
        Ok(encode::jpeg(&image, None, &job.stage(0.5, 1.0)).await.map_err(JobError::new)?.into())
    }
}

/// Reads a JPEG or PNG file.
pub struct Open;

/// What [`Open`] has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Photo {
    /// The photo's size after it has been turned upright.
    pub size: Size,
    /// An upright copy, with no side longer than [`PREVIEW_SIDE`].
    pub small: Picture,
    /// Whether it has pixels that are not opaque.
    pub is_transparent: bool,
    /// The ICC profile of its pixels. Without one they are sRGB.
    pub profile: Option<Buffer>,
    /// Messages that tell the user which parts of the file are not kept.
    pub losses: Vec<String>,
}

impl Job for Open {
    const NAME: &str = "open_image";
    type Input = Buffer;
    type Output = Photo;

    async fn run(file: Buffer, job: JobContext) -> Result<Photo, JobError> {
        let decode::Decoded { image, turn, is_transparent, profile, losses } =
            decode::decode(&file, &job.stage(0.0, 0.5)).await?;
        let size = Size::of(&image);
        let reduced = size.within(PREVIEW_SIDE);
        let small = filters::resample(image, reduced, 0.0, is_transparent, &job.stage(0.5, 0.95)).await;
        let small = geometry::turn(small, turn, &job.stage(0.95, 1.0)).await;
        let profile = profile.map(Into::into);
        Ok(Photo { size: size.turned(turn.quarters), small: small.into(), is_transparent, profile, losses })
    }
}

/// Applies edits to the small copy of a photo.
pub struct Preview;

/// What [`Preview`] gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Previewed {
    /// The edited picture, in sRGB.
    pub picture: Picture,
    /// For red, green and blue: how many visible pixels are in each of 64 ranges, from dark to light.
    pub histogram: [Vec<u32>; 3],
}

impl Job for Preview {
    const NAME: &str = "preview_image";
    type Input = (Photo, Edits);
    type Output = Previewed;

    async fn run((photo, edits): (Photo, Edits), job: JobContext) -> Result<Previewed, JobError> {
        let Picture { size, rgba } = photo.small;
        let small = RgbaImage::from_raw(size.width, size.height, rgba.into_vec());
        let small = small.ok_or_else(|| JobError::new("The picture lacks pixels."))?;
        let full = edits.output_size(photo.size);
        let cropped = edits.cropped_size(size);
        let target = if full.width < cropped.width { full } else { cropped };
        let mut image = apply(small, &edits, full, target, photo.is_transparent, &job.stage(0.0, 0.8)).await;
        colour::to_srgb(&mut image, photo.profile.as_deref().map(Vec::as_slice), &job.stage(0.8, 0.9)).await;
        let histogram = filters::histogram(&image, &job.stage(0.9, 1.0)).await;
        Ok(Previewed { picture: image.into(), histogram })
    }
}

/// Applies edits to a whole file, and gives the new file in base64.
pub struct Export;

/// What [`Export`] needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportOrder {
    /// The file that was opened.
    pub file: Buffer,
    /// What to change.
    pub edits: Edits,
    /// The format of the new file.
    pub format: Format,
    /// Makes a copy for a model: in sRGB, and no larger than [`PREVIEW_SIDE`].
    pub is_small: bool,
}

impl Job for Export {
    const NAME: &str = "export_image";
    type Input = ExportOrder;
    type Output = String;

    async fn run(order: ExportOrder, job: JobContext) -> Result<String, JobError> {
        let ExportOrder { file, edits, format, is_small } = order;
        let decoded = decode::decode(&file, &job.stage(0.0, 0.2)).await?;
        let upright = geometry::turn(decoded.image, decoded.turn, &job.stage(0.2, 0.25)).await;
        let full = edits.output_size(Size::of(&upright));
        let target = if is_small { full.within(PREVIEW_SIDE) } else { full };
        target.check()?;
        let mut image = apply(upright, &edits, full, target, decoded.is_transparent, &job.stage(0.25, 0.7)).await;
        let mut profile = decoded.profile;
        if is_small {
            colour::to_srgb(&mut image, profile.take().as_deref(), &job.stage(0.7, 0.75)).await;
        }
        let encoding = job.stage(0.75, 1.0);
        let file = match format {
            Format::Jpeg => encode::jpeg(&image, profile, &encoding).await.map_err(JobError::new),
            Format::Png => encode::png(&image, decoded.is_transparent, profile, &encoding).await.map_err(JobError::new),
        }?;
        drop(image);
        if file.len() > MAX_FILE_BYTES {
            return Err(JobError::new("The file would be over 50 MB. Make the picture smaller, or save it as JPEG."));
        }
        let mut text = String::with_capacity(file.len().div_ceil(3) * 4);
        for part in file.chunks(3 << 16) {
            BASE64_STANDARD.encode_string(part, &mut text);
            job.checkpoint(1.0).await;
        }
        Ok(text)
    }
}

/// Applies `edits`, and produces an image of size `target`. The blur is scaled to look as it would at size `full`.
async fn apply(
    upright: RgbaImage,
    edits: &Edits,
    full: Size,
    target: Size,
    is_transparent: bool,
    job: &JobContext,
) -> RgbaImage {
    let turn = geometry::Turn { quarters: edits.quarter_turns, is_mirrored: false };
    let image = geometry::turn(upright, turn, &job.stage(0.0, 0.1)).await;
    let area = edits.crop_area(Size::of(&image));
    let image = geometry::crop(image, area, &job.stage(0.1, 0.15)).await;
    let blur = edits.blur * f64::from(target.width) / f64::from(full.width);
    let mut image = filters::resample(image, target, blur as f32, is_transparent, &job.stage(0.15, 0.9)).await;
    filters::adjust(&mut image, edits, &job.stage(0.9, 1.0)).await;
    image
}
