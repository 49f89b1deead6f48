//! Converts a PNG file's colour chunks into an ICC profile, which a JPEG file can carry too.

use moxcms::{
    Chromaticity, CicpColorPrimaries, ColorPrimaries, ColorProfile, LocalizableString, ProfileText, ToneReprCurve,
    TransferCharacteristics, curve_from_gamma,
};
use png::{CodingIndependentCodePoints, Info, ScaledFloat, SourceChromaticities};

/// The `gAMA` that programs write for sRGB.
const SRGB_GAMMA: f32 = 1.0 / 2.2;
/// White, red, green and blue.
const SRGB_CHROMATICITIES: [[f32; 2]; 4] = [[0.3127, 0.329], [0.64, 0.33], [0.3, 0.6], [0.15, 0.06]];
/// The `cICP` codes of the transfer functions PQ and HLG, whose range does not fit in 8 bits.
const HIGH_DYNAMIC_RANGE: [u8; 2] = [16, 18];
/// The `cICP` codes of the primaries whose white is that of sRGB. The others are for cinemas and old televisions.
const PRIMARIES_WITH_D65: [u8; 7] = [1, 5, 6, 7, 9, 12, 22];

/// The lab does not support the file's colour space.
pub(super) struct Unsupported;

/// Returns the ICC profile, or `None` for sRGB. The chunks have the precedence that the PNG specification gives them.
pub(super) fn profile(info: &Info<'_>) -> Result<Option<Vec<u8>>, Unsupported> {
    let described = info.coding_independent_code_points.map(|codes| from_code_points(codes).ok_or(Unsupported));
    match (described, &info.icc_profile) {
        (Some(Ok(profile)), _) => Ok(Some(profile)),
        (_, Some(profile)) => Ok(Some(profile.to_vec())),
        (Some(Err(unsupported)), None) => Err(unsupported),
        (None, None) => from_gamma(info.gamma(), info.chromaticities()),
    }
}

fn from_code_points(codes: CodingIndependentCodePoints) -> Option<Vec<u8>> {
    let is_hdr = HIGH_DYNAMIC_RANGE.contains(&codes.transfer_function);
    if is_hdr || !codes.is_video_full_range_image || !PRIMARIES_WITH_D65.contains(&codes.color_primaries) {
        return None;
    }
    let primaries = CicpColorPrimaries::try_from(codes.color_primaries).ok()?;
    let curve = TransferCharacteristics::try_from(codes.transfer_function).ok()?.try_into().ok()?;
    encode(Chromaticity::D65, primaries.try_into().ok()?, Some(curve))
}

fn from_gamma(
    gamma: Option<ScaledFloat>,
    points: Option<SourceChromaticities>,
) -> Result<Option<Vec<u8>>, Unsupported> {
    let is_near = |one: f32, other: f32| (one - other).abs() < 0.002;
    let gamma = gamma.map(ScaledFloat::into_value).filter(|&gamma| gamma > 0.0 && !is_near(gamma, SRGB_GAMMA));
    let points = points.map_or(SRGB_CHROMATICITIES, |points| {
        [points.white, points.red, points.green, points.blue].map(|(x, y)| [x.into_value(), y.into_value()])
    });
    let mut pairs = points.as_flattened().iter().zip(SRGB_CHROMATICITIES.as_flattened());
    if gamma.is_none() && pairs.all(|(&given, &srgb)| is_near(given, srgb)) {
        return Ok(None);
    }
    if points.iter().any(|&[_, y]| y <= 0.0) {
        return Err(Unsupported);
    }
    let [white, red, green, blue] = points.map(|[x, y]| Chromaticity::new(x, y));
    let curve = gamma.map(|gamma| curve_from_gamma(1.0 / gamma));
    encode(white, ColorPrimaries { red, green, blue }, curve).map(Some).ok_or(Unsupported)
}

/// Encodes an ICC profile. Without a `curve`, it uses the tone curve of sRGB.
fn encode(white: Chromaticity, primaries: ColorPrimaries, curve: Option<ToneReprCurve>) -> Option<Vec<u8>> {
    let mut profile = ColorProfile::new_srgb();
    profile.update_rgb_colorimetry(white.to_xyyb(), primaries);
    if curve.is_some() {
        profile.red_trc = curve.clone();
        profile.green_trc = curve.clone();
        profile.blue_trc = curve;
    }
    let name = LocalizableString::new("en".into(), "US".into(), "Colours of the original PNG file".into());
    profile.description = Some(ProfileText::Localizable(vec![name]));
    profile.encode().ok()
}
