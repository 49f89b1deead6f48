//! Panning and zooming, by mouse, touch and keyboard.

use web_sys::WheelEvent;

use super::parts::*;
use crate::{DisplayMode, use_display_mode};

pub(crate) type Point = (f64, f64);

/// Which part of some content is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The point of the content that is in the middle.
    pub center: Point,
    /// Pixels for each unit of the content.
    pub scale: f64,
}

/// How some content is shown in a frame of a given size.
#[derive(Clone, Copy)]
pub(crate) struct Scene {
    /// The width and height of the content.
    pub extent: Point,
    /// The view until the user moves it.
    pub home: Camera,
    pub max_scale: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    size: RwSignal<Point>,
    scene: Cached<Scene>,
    moved: RwSignal<Option<Camera>>,
}

impl Viewport {
    pub fn new(size: RwSignal<Point>, scene: Cached<Scene>) -> Self {
        Self { size, scene, moved: RwSignal::new(None) }
    }

    pub fn reset(&self) {
        self.moved.set(None);
    }

    /// Returns the scale at which all of the content fits.
    fn min_scale(&self) -> f64 {
        let (size, Scene { extent, home, .. }) = (self.size.get(), self.scene.get());
        (size.0 / extent.0).min(size.1 / extent.1).min(home.scale).max(f64::MIN_POSITIVE)
    }

    /// Returns the camera, clamped so that it never leaves the content.
    pub fn camera(&self) -> Camera {
        let size = self.size.get();
        let scene = self.scene.get();
        let Camera { center, scale } = self.moved.get().unwrap_or(scene.home);
        let scale = scale.min(scene.max_scale).max(self.min_scale());
        let confine = |center: f64, frame: f64, extent: f64| {
            let half = (frame / scale / 2.0).min(extent / 2.0);
            center.max(half).min(extent - half)
        };
        Camera { center: (confine(center.0, size.0, scene.extent.0), confine(center.1, size.1, scene.extent.1)), scale }
    }

    /// Returns where a point of the content is in the frame.
    pub fn place(&self, point: Point) -> Point {
        let (size, Camera { center, scale }) = (self.size.get(), self.camera());
        ((point.0 - center.0) * scale + size.0 / 2.0, (point.1 - center.1) * scale + size.1 / 2.0)
    }

    /// Brings a point to the middle, unless it is in view.
    pub fn reveal(&self, point: Point) {
        let (size, (x, y)) = (self.size.get(), self.place(point));
        if !(0.0..=size.0).contains(&x) || !(0.0..=size.1).contains(&y) {
            self.moved.set(Some(Camera { center: point, ..self.camera() }));
        }
    }

    /// Zooms by `factor`, and moves what is at `from` to `to`. Both are in pixels from the middle of the frame.
    fn shift(&self, from: Point, to: Point, factor: f64) {
        let old = self.camera();
        let scale = (old.scale * factor).min(self.scene.get().max_scale).max(self.min_scale());
        let along = |center: f64, from: f64, to: f64| center + from / old.scale - to / scale;
        let center = (along(old.center.0, from.0, to.0), along(old.center.1, from.1, to.1));
        self.moved.set(Some(Camera { center, scale }));
    }

    fn zoom(&self, factor: f64) {
        self.shift((0.0, 0.0), (0.0, 0.0), factor);
    }

    /// Makes `frame` the element that the user pans and zooms, and adds the buttons to it.
    pub fn control(self, frame: El, label: Text) -> El {
        use_style!("viewport.css");
        let mode = use_display_mode();
        let this = Stored::new(frame.clone());
        let from_middle = move |event: &MouseEvent| {
            let area = this.read().node().get_bounding_client_rect();
            let x = f64::from(event.client_x());
            let y = f64::from(event.client_y());
            (x - area.left() - area.width() / 2.0, y - area.top() - area.height() / 2.0)
        };
        let is_on_button = |event: &Event| {
            let target = event.target().map(wasm_bindgen::JsCast::unchecked_into::<web_sys::Element>);
            target.and_then(|target| target.closest("button").ok()?).is_some()
        };
        let pointers = StoredValue::new(Vec::<(i32, Point)>::new());
        let press = move |event: &PointerEvent| {
            if event.button() == 0 && !is_on_button(event) {
                let _ = this.read().node().set_pointer_capture(event.pointer_id());
                pointers.write_value().push((event.pointer_id(), from_middle(event)));
            }
        };
        let drag = move |event: &PointerEvent| {
            let mut pointers = pointers.write_value();
            let (before, spread_before) = middle_and_spread(&pointers);
            let Some((_, point)) = pointers.iter_mut().find(|(id, _)| *id == event.pointer_id()) else { return };
            *point = from_middle(event);
            let (after, spread) = middle_and_spread(&pointers);
            self.shift(before, after, spread / spread_before);
        };
        let release = move |event: &PointerEvent| pointers.write_value().retain(|(id, _)| *id != event.pointer_id());
        let wheel = move |event: &WheelEvent| {
            // Inline, the plain wheel must go on scrolling the chat. A pinch on a trackpad comes with Ctrl.
            if event.ctrl_key() || event.meta_key() || mode.get() != DisplayMode::Inline {
                event.prevent_default();
                let step = 1.0 + event.delta_y().abs().min(40.0) / 100.0;
                self.shift(
                    from_middle(event),
                    from_middle(event),
                    if event.delta_y() < 0.0 { step } else { 1.0 / step },
                );
            }
        };
        let on_key = move |event: &KeyboardEvent| {
            let pan = |x, y| self.shift((x, y), (0.0, 0.0), 1.0);
            match &*event.key() {
                _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
                "ArrowLeft" => pan(-48.0, 0.0),
                "ArrowRight" => pan(48.0, 0.0),
                "ArrowUp" => pan(0.0, -48.0),
                "ArrowDown" => pan(0.0, 48.0),
                "+" | "=" => self.zoom(2.0),
                "-" => self.zoom(0.5),
                "0" | "Home" => self.reset(),
                _ => return,
            }
            event.prevent_default();
        };
        let is_nearest = Signal::derive(move || self.camera().scale >= self.scene.get().max_scale);
        let is_farthest = Signal::derive(move || self.camera().scale <= self.min_scale());
        let buttons = div("mw-zoom")
            .child(icon_button(icon::PLUS, Text::from(words::ZOOM_IN), is_nearest, move || self.zoom(2.0)))
            .child(icon_button(icon::MINUS, Text::from(words::ZOOM_OUT), is_farthest, move || self.zoom(0.5)));
        frame
            .attr("data-viewport", "")
            .flag("data-pans", move || self.scene.get().extent.0 * self.camera().scale > self.size.get().0 + 1.0)
            .role("group")
            .attr("tabindex", "0")
            .bind_attr_text("aria-label", label)
            .on("pointerdown", press)
            .on("pointermove", drag)
            .on("pointerup", release)
            .on("pointercancel", release)
            .on("wheel", wheel)
            .on("dblclick", move |click: &MouseEvent| {
                if !is_on_button(click) {
                    self.shift(from_middle(click), from_middle(click), 2.0);
                }
            })
            .on("keydown", on_key)
            .child(buttons)
    }
}

fn middle_and_spread(pointers: &[(i32, Point)]) -> (Point, f64) {
    match *pointers {
        [(_, a), (_, b), ..] => {
            let x = a.0 - b.0;
            let y = a.1 - b.1;
            (((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0), (x * x + y * y).sqrt().max(1.0))
        }
        [(_, only)] => (only, 1.0),
        [] => ((0.0, 0.0), 1.0),
    }
}
