//! The preview, which the user crops by dragging, and its histogram.

use std::fmt::Write;

use image_jobs::{Picture, Size};
use leptos::ev::PointerEvent;
use leptos::html::Canvas;
use leptos::prelude::*;
use mcp_widget_leptos::use_format;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::controls::MAX_CROP;
use crate::lab::Lab;

/// A drag shorter than this fraction of the picture is ignored as accidental.
const MIN_DRAG: f64 = 0.03;

// These are bound by hand, because enabling more web-sys features would recompile all of Leptos for this widget.
#[wasm_bindgen]
extern "C" {
    type ImageData;
    #[wasm_bindgen(constructor)]
    fn new(rgba: Clamped<&[u8]>, width: u32) -> ImageData;

    type Surface;
    #[wasm_bindgen(method, js_name = getContext)]
    fn context(this: &Surface, kind: &str) -> Context2d;

    type Context2d;
    #[wasm_bindgen(method, js_name = putImageData)]
    fn put(this: &Context2d, image: &ImageData, x: u32, y: u32);
}

/// A position from the top left corner, as fractions of the picture's width and height.
type Point = [f64; 2];

#[component]
pub fn Stage(lab: Lab) -> impl IntoView {
    let canvas = NodeRef::<Canvas>::new();
    let format = use_format();
    let result = lab.preview.result();
    Effect::new(move || {
        if let (Some(canvas), Some(Ok(previewed))) = (canvas.get(), &*result.read()) {
            let Picture { size, rgba } = &previewed.picture;
            canvas.set_width(size.width);
            canvas.set_height(size.height);
            canvas.unchecked_ref::<Surface>().context("2d").put(&ImageData::new(Clamped(rgba), size.width), 0, 0);
        }
    });
    let shape = move || {
        let Size { width, height } = result.read().as_ref()?.as_ref().ok()?.picture.size;
        Some(format!("--shape:{}", f64::from(width) / f64::from(height)))
    };
    let curve = move |channel: usize| {
        let points = move || Some(outline(&result.read().as_ref()?.as_ref().ok()?.histogram, channel));
        view! { <polygon points=points /> }
    };
    let dimensions = move || {
        let Size { width, height } = lab.history.edits().output_size(lab.size()?);
        Some(format!("{} × {}", format.number(width.into()), format.number(height.into())))
    };

    let drag = RwSignal::new(None::<[Point; 2]>);
    let point_of = move |event: &PointerEvent| {
        let bounds = canvas.get_untracked()?.get_bounding_client_rect();
        let x = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
        let y = (f64::from(event.client_y()) - bounds.top()) / bounds.height();
        Some([x, y].map(|share| share.clamp(0.0, 1.0)))
    };
    let begin = move |event: PointerEvent| {
        // A drag cannot start while the preview is pending, since the picture may still show an earlier crop.
        if event.button() == 0 && !lab.preview.pending().get_untracked() {
            let _ = event_target::<leptos::web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
            drag.set(point_of(&event).map(|point| [point; 2]));
        }
    };
    let extend = move |event: PointerEvent| {
        if let (Some([start, _]), Some(end)) = (drag.get_untracked(), point_of(&event)) {
            drag.set(Some([start, end]));
        }
    };
    let end = move |_| {
        if let Some(corners) = drag.get_untracked() {
            lab.history.change(|edits| edits.crop = crop_further(edits.crop, insets(corners)));
        }
        drag.set(None);
    };
    let selection = move || {
        let [top, right, bottom, left] = insets(drag.get()?).map(|share| share * 100.0);
        Some(view! { <div class="selection" style=format!("inset:{top}% {right}% {bottom}% {left}%") /> })
    };
    view! {
        <div class="stage" aria-busy=move || lab.preview.pending().get().to_string()>
            <div class="picture" style=shape hidden=move || shape().is_none() || lab.size().is_none()>
                <canvas
                    node_ref=canvas
                    role="img"
                    aria-label="The edited picture"
                    title="Drag to crop"
                    on:pointerdown=begin
                    on:pointermove=extend
                    on:pointerup=end
                    on:pointercancel=move |_| drag.set(None)
                />
                {selection}
            </div>
            <div class="facts" hidden=move || shape().is_none() || lab.size().is_none()>
                <svg role="img" aria-label="Histogram of red, green and blue" viewBox="0 0 63 100" preserveAspectRatio="none">
                    {[0, 1, 2].map(curve)}
                </svg>
                <output aria-label="Size in pixels" dir="ltr">{dimensions}</output>
            </div>
        </div>
    }
}

/// The points of one channel's polygon. All channels have one scale.
fn outline(histogram: &[Vec<u32>; 3], channel: usize) -> String {
    let most = histogram.iter().flatten().copied().max().unwrap_or(0).max(1);
    let mut points = String::from("63,100 0,100");
    for (range, count) in histogram[channel].iter().enumerate() {
        let _ = write!(points, " {range},{}", 100 - count * 100 / most);
    }
    points
}

/// Returns the top, right, bottom and left insets of the rectangle between two corners.
fn insets([[x1, y1], [x2, y2]]: [Point; 2]) -> [f64; 4] {
    [y1.min(y2), 1.0 - x1.max(x2), 1.0 - y1.max(y2), x1.min(x2)]
}

/// Adds `insets` to `crop`. They are fractions of the area that `crop` keeps. The result is rounded to the sliders'
/// step.
fn crop_further(crop: [f64; 4], insets: [f64; 4]) -> [f64; 4] {
    let both = |sides: [f64; 4], side: usize| sides[side] + sides[(side + 2) % 4];
    let further =
        [0, 1, 2, 3].map(|side| ((crop[side] + insets[side] * (100.0 - both(crop, side))) * 2.0).round() / 2.0);
    let is_meant = (0..2).all(|side| both(insets, side) <= 1.0 - MIN_DRAG && both(further, side) <= MAX_CROP);
    if is_meant { further } else { crop }
}
