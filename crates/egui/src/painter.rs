//! Paints with WebGL, and starts again when the browser has restored a lost context.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, ImageData, TextureId, TexturesDelta};
use egui_glow::glow;
use mcp_widget::canvas::Frame;
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

#[derive(Default)]
pub(crate) struct Painter {
    gl: Option<egui_glow::Painter>,
    /// The whole image of each texture. egui keeps none, and a lost context takes its own copies with it.
    textures: BTreeMap<TextureId, ImageDelta>,
}

impl Painter {
    pub fn prepare(&mut self, frame: &Frame<'_>) {
        if !frame.is_new_context() {
            return;
        }
        self.gl.take().iter_mut().for_each(egui_glow::Painter::destroy);
        let options = js_sys::Object::new();
        // egui smooths its own edges.
        let _ = js_sys::Reflect::set(&options, &"antialias".into(), &false.into());
        let context = frame.element().get_context_with_context_options("webgl2", &options).ok().flatten();
        let context: WebGl2RenderingContext = context.expect("this browser has no WebGL 2").unchecked_into();
        // A context that is lost again meanwhile is restored again too.
        if context.is_context_lost() {
            return;
        }
        #[allow(clippy::arc_with_non_send_sync, reason = "The painter takes an `Arc`.")]
        let gl = Arc::new(glow_context(context));
        let mut gl = egui_glow::Painter::new(gl, "", None, false).expect("WebGL could not be set up");
        self.textures.iter().for_each(|(id, image)| gl.set_texture(*id, image));
        self.gl = Some(gl);
    }

    pub fn max_texture_side(&self) -> Option<usize> {
        self.gl.as_ref().map(egui_glow::Painter::max_texture_side)
    }

    pub fn paint(
        &mut self,
        frame: &Frame<'_>,
        scale: f32,
        primitives: &[ClippedPrimitive],
        changes: &mut TexturesDelta,
    ) {
        for (id, deltas) in &changes.set {
            deltas.iter().for_each(|delta| self.keep(*id, delta));
        }
        self.textures.retain(|id, _| !changes.free.contains(id));
        if let Some(gl) = &mut self.gl {
            // The canvas stays transparent, so that the host's background shows.
            gl.clear(frame.pixel_size(), [0.0; 4]);
            gl.paint_and_update_textures(frame.pixel_size(), scale, primitives, changes);
        }
        changes.clear();
    }

    fn keep(&mut self, id: TextureId, delta: &ImageDelta) {
        let (Some([x, y]), Some(whole)) = (delta.pos, self.textures.get_mut(&id)) else {
            self.textures.insert(id, delta.clone());
            return;
        };
        let ImageData::Color(patch) = &delta.image;
        let ImageData::Color(image) = &mut whole.image;
        let image = Arc::make_mut(image);
        for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
            let start = (y + row) * image.width() + x;
            image.pixels_mut()[start..start + pixels.len()].copy_from_slice(pixels);
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.gl.iter_mut().for_each(egui_glow::Painter::destroy);
    }
}

#[cfg(target_arch = "wasm32")]
fn glow_context(context: WebGl2RenderingContext) -> glow::Context {
    glow::Context::from_webgl2_context(context)
}

/// A widget's crate must also compile for the machine, where an editor and `cargo test` build it.
#[cfg(not(target_arch = "wasm32"))]
fn glow_context(_: WebGl2RenderingContext) -> glow::Context {
    unreachable!("only a browser has a WebGL context")
}
