//! A `<canvas>` that follows the screen and the host's theme, for any drawing library or for WebGL.
//!
//! Start with [`App::canvas`].

mod color;
mod driver;
mod frame;
mod pointer;

use std::cell::RefCell;
use std::fmt;
use std::rc::{Rc, Weak};
use std::time::Duration;

pub use color::Color;
pub use frame::Frame;
use gloo_events::EventListener;
use mcp_widget_protocol::Png;
pub use pointer::{Pointer, PointerPhase};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use self::driver::{CanvasDriver, Draw};
use crate::{App, PictureError, Subscription, to_png};

/// A canvas that is drawn when it needs to be. Clones refer to the same canvas, which stops when the last is dropped.
///
/// It is drawn again when its size, the screen's pixel ratio or the host's theme changes, when its context has been
/// lost and restored, and after [`redraw`](Self::redraw). It is not drawn while it is out of view.
///
/// ```no_run
/// # fn example(app: mcp_widget::App, element: web_sys::HtmlCanvasElement) {
/// let canvas = app.canvas(element, |frame| {
///     let context = frame.context_2d();
///     context.set_fill_style_str(&frame.color("--color-text-info").to_string());
///     context.fill_rect(0.0, 0.0, frame.width() / 2.0, frame.height());
/// });
/// # }
/// ```
#[derive(Clone)]
#[must_use = "the canvas is no longer drawn once this is dropped"]
pub struct Canvas(Rc<Shared>);

struct Shared {
    element: HtmlCanvasElement,
    driver: CanvasDriver,
    listeners: RefCell<Vec<EventListener>>,
    _subscriptions: [Subscription; 2],
    _draw: Closure<Draw>,
}

impl App {
    /// Takes charge of a canvas element, and calls `draw` for each frame.
    ///
    /// CSS decides the element's size. By default it fills its parent, or is 240 pixels tall if the parent has no
    /// height of its own.
    pub fn canvas(&self, element: HtmlCanvasElement, draw: impl FnMut(&Frame<'_>) + 'static) -> Canvas {
        Canvas(Rc::new_cyclic(|this| Shared::new(self, element, this.clone(), Box::new(draw))))
    }
}

impl Shared {
    fn new(app: &App, element: HtmlCanvasElement, this: Weak<Self>, mut draw: Box<dyn FnMut(&Frame<'_>)>) -> Self {
        let on_frame = Closure::<Draw>::new(move |width, height, pixel_ratio, elapsed: f64, is_new_context| {
            let Some(shared) = this.upgrade() else { return };
            let Self { element, driver, .. } = &*shared;
            let elapsed = Duration::from_micros((elapsed * 1000.0) as u64);
            draw(&Frame { element, driver, width, height, pixel_ratio, elapsed, is_new_context });
        });
        let driver = CanvasDriver::new(&element, include_str!("canvas.css"), &on_frame);
        let paused = driver.clone();
        let restyled = driver.clone();
        let _subscriptions = [
            app.visible().subscribe(move |&is_visible| paused.set_visible(is_visible)),
            app.context().on_change(move |_| restyled.restyle()),
        ];
        Self { element, driver, listeners: RefCell::default(), _subscriptions, _draw: on_frame }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.driver.stop();
    }
}

impl Canvas {
    /// Asks for a frame. Any number of requests before the browser's next frame give one.
    pub fn redraw(&self) {
        self.0.driver.redraw();
    }

    /// Draws a frame at once, even out of view. Returns false if the canvas has no size, has lost its context or is
    /// being drawn.
    pub fn draw_now(&self) -> bool {
        self.0.driver.draw_now()
    }

    /// Calls `handle` for each event of a mouse, a finger or a pen, and then asks for a frame.
    ///
    /// A pointer that is pressed on the canvas is captured, so a drag goes on outside it.
    pub fn on_pointer(&self, handle: impl FnMut(&Pointer) + 'static) {
        let listeners = pointer::listen(&self.0.element, &self.0.driver, Box::new(handle));
        self.0.listeners.borrow_mut().extend(listeners);
    }

    /// Draws a frame, and returns it as a picture for the model. See [`to_png`].
    pub async fn to_png(&self) -> Result<Png, PictureError> {
        // A WebGL canvas can be read only in the task that has drawn it.
        match self.draw_now() {
            true => to_png(&self.0.element).await,
            false => Err(PictureError("The canvas is hidden, or has lost its context.".into())),
        }
    }

    /// Returns the element.
    pub fn element(&self) -> &HtmlCanvasElement {
        &self.0.element
    }

    /// Keeps the canvas running for as long as the page lives.
    pub fn forget(self) {
        std::mem::forget(self);
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").finish_non_exhaustive()
    }
}
