//! The bindings of js/canvas.js.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Takes the width, the height, the pixel ratio, the elapsed milliseconds, and whether the context is new.
pub(super) type Draw = dyn FnMut(f64, f64, f64, f64, bool);

#[wasm_bindgen(module = "/js/canvas.js")]
extern "C" {
    #[derive(Clone, Debug)]
    pub(super) type CanvasDriver;

    #[wasm_bindgen(constructor)]
    pub fn new(canvas: &HtmlCanvasElement, css: &str, draw: &Closure<Draw>) -> CanvasDriver;
    #[wasm_bindgen(method, js_name = setVisible)]
    pub fn set_visible(this: &CanvasDriver, is_visible: bool);
    #[wasm_bindgen(method)]
    pub fn restyle(this: &CanvasDriver);
    #[wasm_bindgen(method)]
    pub fn redraw(this: &CanvasDriver);
    #[wasm_bindgen(method, js_name = drawNow)]
    pub fn draw_now(this: &CanvasDriver) -> bool;
    #[wasm_bindgen(method)]
    pub fn resolve(this: &CanvasDriver, property: &str, value: &str) -> String;
    #[wasm_bindgen(method)]
    pub fn stop(this: &CanvasDriver);
}
