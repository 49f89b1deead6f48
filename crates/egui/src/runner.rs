//! Runs one frame: gathers the input, runs the view, paints, and acts on egui's output.

use egui::{Margin, Order, RawInput, Rect, ScrollArea, Ui, UiBuilder, ViewportId, pos2, vec2};
use mcp_widget::canvas::Frame;
use mcp_widget::{Watch, WriteFailure};
use wasm_bindgen::prelude::*;

use crate::page::{follows_content, pixels, set_style};
use crate::painter::Painter;
use crate::theme::Palette;
use crate::{Surface, View, notices, output};

const MARGIN: Margin = Margin::same(12);
/// How tall a view may grow in a host that sets no limit. A taller one scrolls.
const DEFAULT_HEIGHT_LIMIT: f32 = 600.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_since_load() -> f64;
}

pub(crate) struct Runner {
    surface: Surface,
    view: Box<dyn View>,
    painter: Painter,
    palette: Option<Palette>,
    write_failures: Watch<Vec<WriteFailure>>,
}

impl Runner {
    pub fn new(surface: &Surface, view: Box<dyn View>) -> Self {
        let write_failures = surface.follow(surface.app().write_failures());
        Self { surface: surface.clone(), view, painter: Painter::default(), palette: None, write_failures }
    }

    pub fn draw(&mut self, frame: &Frame<'_>) {
        let surface = self.surface.clone();
        let context = surface.context();
        surface.0.cancel_repaint_timer();
        self.painter.prepare(frame);
        let palette = Palette::of(frame);
        if self.palette.replace(palette) != Some(palette) {
            palette.apply(context);
        }

        let mut content_height = None;
        let mut full = context.run_ui(self.raw_input(frame), |ui| {
            let scroll_before = ui.input(|input| input.smooth_scroll_delta);
            content_height = self.lay_out(ui);
            surface.0.input.note_outcome(ui, scroll_before);
        });
        if let Some(height) = content_height {
            set_style(&surface.0.page.root, "height", &pixels(height.max(tallest_popup(context))));
        }
        surface.0.text_layer.update(&full.shapes);
        let primitives = context.tessellate(full.shapes, full.pixels_per_point);
        self.painter.paint(frame, full.pixels_per_point, &primitives, &mut full.textures_delta);
        output::act_on(&surface, full.platform_output);
    }

    fn raw_input(&self, frame: &Frame<'_>) -> RawInput {
        let size = vec2(frame.width() as f32, frame.height() as f32) / self.surface.context().zoom_factor();
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), size)),
            max_texture_side: self.painter.max_texture_side(),
            time: Some(milliseconds_since_load() / 1000.0),
            events: self.surface.0.input.take_events(),
            focused: self.surface.0.page.has_focus(),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(frame.pixel_ratio() as f32);
        input
    }

    /// Returns the height that the view needs, unless the frame decides it.
    fn lay_out(&mut self, ui: &mut Ui) -> Option<f32> {
        let is_content = follows_content();
        let mut room = ui.max_rect();
        if is_content {
            let limit = self.surface.app().context().with(|context| context.height_limit());
            room.set_height(limit.map_or(DEFAULT_HEIGHT_LIMIT, |limit| limit as f32));
        }
        let mut contents = |ui: &mut Ui| {
            egui::Frame::new().inner_margin(MARGIN).show(ui, |ui| {
                self.write_failures.with(|failures| notices::show(ui, &self.surface, failures));
                self.view.ui(ui);
            });
        };
        // The tree of ids is the same in both cases, so that a change of the display mode keeps the controls' state.
        let area = ScrollArea::new([false, is_content]).auto_shrink([false, is_content]).min_scrolled_height(0.0);
        let used = ui.scope_builder(UiBuilder::new().max_rect(room), |ui| area.show(ui, &mut contents)).response.rect;
        is_content.then(|| used.bottom() * ui.zoom_factor())
    }
}

/// A menu cannot reach outside the canvas, so the canvas grows for it.
fn tallest_popup(context: &egui::Context) -> f32 {
    context.memory(|memory| {
        let popups = memory.areas().visible_layer_ids().into_iter().filter(|layer| layer.order == Order::Foreground);
        popups.filter_map(|layer| memory.area_rect(layer.id)).map(|rect| rect.height()).fold(0.0, f32::max)
    })
}
