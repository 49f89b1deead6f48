//! Mounts a view on a mock host, for `wasm-pack test`.
//!
//! ```no_run
//! # use mcp_widget_egui::testing::{MockHost, mount};
//! # struct Counter;
//! # impl mcp_widget_egui::View for Counter { fn ui(&mut self, _: &mut mcp_widget_egui::egui::Ui) {} }
//! # async fn test() {
//! let host = MockHost::new();
//! let page = mount(&host, |_| Counter).await;
//! page.click("Pressed 0 times").await;
//! assert!(page.text().contains("Pressed 1 times"));
//! # }
//! ```

use egui::{Event, Modifiers, PointerButton};
pub use mcp_widget::testing::{Answer, MockDocument, MockHost};

use crate::{Mounted, Surface, View};

/// A change may take egui a few frames: one to act, one to measure, and one to draw at the new size.
const FRAMES_TO_SETTLE: usize = 3;

/// A mounted view, which a test reads and operates by its texts. Dropping it removes the view.
#[derive(Debug)]
pub struct Page {
    host: MockHost,
    mounted: Mounted,
}

/// Connects a new `App` to `host`, and mounts the view that `build` returns. A second call simulates a remount.
pub async fn mount<V: View>(host: &MockHost, build: impl FnOnce(&Surface) -> V) -> Page {
    let page = Page { host: host.clone(), mounted: crate::mount(&host.connect(), &gloo_utils::body(), build) };
    page.settle().await;
    page
}

impl Page {
    /// Returns each text that the view shows now, on a line of its own.
    pub fn text(&self) -> String {
        self.draw();
        let texts = self.mounted.surface.0.text_layer.texts.borrow();
        texts.iter().map(|(galley, _)| galley.text()).collect::<Vec<_>>().join("\n")
    }

    /// Clicks the first place that shows exactly `text`, such as a button's label or a field's hint.
    ///
    /// # Panics
    ///
    /// Panics if the view does not show that text.
    pub async fn click(&self, text: &str) {
        let all = self.text();
        let texts = self.mounted.surface.0.text_layer.texts.borrow().clone();
        let found = texts.iter().find(|(galley, _)| galley.text() == text);
        let pos = found.unwrap_or_else(|| panic!("the view does not show {text:?}, but:\n{all}")).1.center();
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        crate::page::focus(&self.mounted.surface.0.page.canvas);
        self.send([Event::PointerMoved(pos), button(true), button(false)]).await;
    }

    /// Types into the field that has the focus.
    pub async fn type_text(&self, text: &str) {
        self.send([Event::Text(text.into())]).await;
    }

    /// Sends any of egui's events, each in a frame of its own, and then settles.
    pub async fn send(&self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.mounted.surface.0.input.push(event);
            self.mounted.surface.0.draw_now();
        }
        self.settle().await;
    }

    /// Waits until the view and the host have handled each other's messages. This does not wait for timers.
    pub async fn settle(&self) {
        for _ in 0..2 {
            self.host.settle().await;
            self.draw();
        }
    }

    fn draw(&self) {
        (0..FRAMES_TO_SETTLE).for_each(|_| self.mounted.surface.0.draw_now());
    }
}
