use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::Color;
use super::driver::CanvasDriver;

/// What a [`Canvas`](super::Canvas) is drawn with: its size, the theme's colours and its context.
#[derive(Debug)]
pub struct Frame<'a> {
    pub(super) element: &'a HtmlCanvasElement,
    pub(super) driver: &'a CanvasDriver,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) pixel_ratio: f64,
    pub(super) elapsed: Duration,
    pub(super) is_new_context: bool,
}

impl Frame<'_> {
    /// Returns the width in CSS pixels.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// Returns the height in CSS pixels.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Returns how many of the bitmap's pixels there are to one CSS pixel.
    #[doc(alias = "devicePixelRatio")]
    pub fn pixel_ratio(&self) -> f64 {
        self.pixel_ratio
    }

    /// Returns the bitmap's width and height, as for a WebGL viewport.
    pub fn pixel_size(&self) -> [u32; 2] {
        [self.element().width(), self.element().height()]
    }

    /// Returns how far an animation should move on: the time since the frame that asked for this one.
    ///
    /// It is zero after a pause, and at most a tenth of a second.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Asks for another frame after this one, to animate.
    pub fn request_next(&self) {
        self.driver.redraw();
    }

    /// Returns true for the first frame, and for the first after a lost context was restored.
    ///
    /// Create your WebGL programs, buffers and textures then.
    pub fn is_new_context(&self) -> bool {
        self.is_new_context
    }

    /// Returns the element, for example to get its WebGL context.
    pub fn element(&self) -> &HtmlCanvasElement {
        self.element
    }

    /// Clears the canvas, and returns its 2D context, scaled so that coordinates are CSS pixels.
    ///
    /// # Panics
    ///
    /// Panics if the canvas has a context of another kind.
    pub fn context_2d(&self) -> CanvasRenderingContext2d {
        let context = self.element().get_context("2d").ok().flatten().expect("the canvas has another kind of context");
        let context: CanvasRenderingContext2d = context.unchecked_into();
        let [width, height] = self.pixel_size().map(f64::from);
        context.set_transform(width / self.width, 0.0, 0.0, height / self.height, 0.0, 0.0).unwrap_throw();
        context.clear_rect(0.0, 0.0, self.width, self.height);
        context
    }

    /// Resolves a variable of the theme, such as `--color-text-primary`, or any CSS colour.
    ///
    /// A canvas cannot use the variables themselves, because hosts put `light-dark()` and other variables into them. A
    /// colour that is not valid gives that of the text. The result is cached until the theme changes.
    pub fn color(&self, color: &str) -> Color {
        let color = if color.starts_with("--") { format!("var({color})") } else { color.into() };
        let resolve = |color: &str| {
            // Mixing makes the browser convert the colour from any space to sRGB.
            Color::parse(&self.driver.resolve("color", &format!("color-mix(in srgb,{color},{color})")))
        };
        resolve(&color).or_else(|| resolve("currentcolor")).unwrap_or_default()
    }

    /// Returns the host's font families, as the `font` of a 2D context takes them after a size.
    pub fn font_family(&self) -> String {
        self.driver.resolve("font-family", "inherit")
    }
}
