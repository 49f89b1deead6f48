//! The fonts: one small set inside the widget, and the browser's for everything else.
//!
//! egui's default fonts are twice the size of this set, and still lack most of the world's scripts.

use std::sync::Arc;

use egui::epaint::text::{FontPriority, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph};
use egui::{ColorImage, FontData, FontDefinitions, FontFamily, vec2};
use epaint_default_fonts::{EGUI_ICONS, UBUNTU_LIGHT};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/glyphs.js")]
extern "C" {
    #[wasm_bindgen(js_name = drawGlyph)]
    fn draw_glyph(cluster: &str, is_monospace: bool, size: f32, shift: f32) -> Glyph;
}

#[wasm_bindgen]
extern "C" {
    type Glyph;
    #[wasm_bindgen(method, getter)]
    fn advance(this: &Glyph) -> f32;
    #[wasm_bindgen(method, getter)]
    fn left(this: &Glyph) -> f32;
    #[wasm_bindgen(method, getter)]
    fn top(this: &Glyph) -> f32;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Glyph) -> usize;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Glyph) -> usize;
    #[wasm_bindgen(method, getter)]
    fn pixels(this: &Glyph) -> Vec<u8>;
}

pub(crate) fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("Ubuntu-Light", UBUNTU_LIGHT), ("egui-icons", EGUI_ICONS)] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.entry(family).or_default().push(name.into());
        }
    }
    context.set_fonts(fonts);
    let monospace = GlyphRasterizer::new("mcp_widget_egui::monospace", |request| {
        (*request.family == FontFamily::Monospace).then(|| rasterize(request))
    });
    let fallback = GlyphRasterizer::new("mcp_widget_egui::fallback", |request| Some(rasterize(request)));
    context.set_glyph_rasterizers(vec![monospace.with_priority(FontPriority::Highest), fallback]);
}

fn rasterize(request: &GlyphRasterizerRequest<'_>) -> RasterizedGlyph {
    let is_monospace = *request.family == FontFamily::Monospace;
    let glyph = draw_glyph(request.cluster, is_monospace, request.font_size_px, request.subpixel_offset_px);
    let pixels = glyph.pixels();
    // The glyph is drawn in white, so any other colour is its own, as an emoji's is.
    let is_color = pixels.chunks(4).any(|pixel| pixel[3] > 128 && pixel[..3].iter().any(|&channel| channel < 224));
    let image = ColorImage::from_rgba_unmultiplied([glyph.width(), glyph.height()], &pixels);
    let bitmap = GlyphBitmap { image, offset_px: vec2(glyph.left(), glyph.top()), is_color };
    RasterizedGlyph { bitmap, advance_px: glyph.advance() }
}
