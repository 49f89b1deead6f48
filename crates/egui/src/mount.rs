use gloo_events::EventListener;
use mcp_widget::App;
use web_sys::Element;

use crate::runner::Runner;
use crate::{Surface, View, input};

/// Declares the widget's root. The argument takes a [`Surface`] and returns the [`View`], which is mounted in the body
/// when the page loads.
///
/// The [crate's page](crate) has an example.
#[macro_export]
macro_rules! widget {
    ($build:expr $(,)?) => {
        const _: () = {
            use $crate::__wasm_bindgen as wasm_bindgen;

            #[wasm_bindgen::prelude::wasm_bindgen(start, wasm_bindgen = wasm_bindgen)]
            fn start_mcp_widget() {
                $crate::__start($build);
            }
        };
    };
}

/// The code of [`widget!`].
pub fn start<V: View>(build: impl FnOnce(&Surface) -> V) {
    // A test binary links the widget too, and mounts it on a mock host of its own.
    if App::is_widget_page() {
        mount(&App::connect(), &gloo_utils::body(), build).forget();
    }
}

/// Mounts a view at the end of `parent`, for a page that also has other elements. [`widget!`] calls this.
pub fn mount<V: View>(app: &App, parent: &Element, build: impl FnOnce(&Surface) -> V) -> Mounted {
    let surface = Surface::new(app, parent);
    let mut runner = Runner::new(&surface, Box::new(build(&surface)));
    let canvas = app.canvas(surface.0.page.canvas.clone(), move |frame| runner.draw(frame));
    surface.0.canvas.replace(Some(canvas.clone()));
    Mounted { _listeners: input::listen(&surface, &canvas), surface }
}

/// A mounted view, which is removed when this is dropped.
#[derive(Debug)]
#[must_use = "the view is removed once this is dropped"]
pub struct Mounted {
    pub(crate) surface: Surface,
    _listeners: Vec<EventListener>,
}

impl Mounted {
    /// Keeps the view for as long as the page lives.
    pub fn forget(self) {
        std::mem::forget(self);
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        // The canvas owns the view, which may own the surface.
        self.surface.0.canvas.take();
        self.surface.0.cancel_repaint_timer();
        self.surface.0.subscriptions.take();
        self.surface.0.page.root.remove();
    }
}
