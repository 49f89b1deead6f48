//! Reports the widget's height to the host. The width is never reported, because some hosts would pin the frame to it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use mcp_widget_protocol::Sizing;
use mcp_widget_protocol::limits::FILL_HEIGHT;
use mcp_widget_protocol::method::{Size, SizeChanged};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::ResizeObserver;

use super::echo::{EchoGuard, Measurement, Report};
use super::{root, set_attribute};
use crate::session::Session;
use crate::{Connection, DisplayMode, HostContext};

/// How long to wait before reporting a height that may be an echo of the host's own resize.
const SETTLE_MS: u32 = 200;

struct Sizer {
    session: Rc<Session>,
    guard: RefCell<EchoGuard>,
    reported: Cell<f64>,
    later: Cell<Option<Timeout>>,
}

pub(super) fn follow(session: &Rc<Session>) {
    mark_sizing(session);
    // The view is mounted by the next microtask. Measuring earlier would lay the page out twice.
    let session = session.clone();
    spawn_local(async move { report_sizes(&session) });
}

/// Tells the style sheets whether the content or the frame sets the height. Returns whether the widget is inline.
fn mark_sizing(session: &Session) -> bool {
    let is_inline = session.context.with(|context| context.display_mode.unwrap_or_default() == DisplayMode::Inline);
    let follows_content = is_inline && session.manifest.sizing == Sizing::Content;
    set_attribute("data-sizing", Some(if follows_content { "content" } else { "frame" }));
    is_inline
}

fn report_sizes(session: &Rc<Session>) {
    let sizer = Rc::new(Sizer {
        session: session.clone(),
        guard: RefCell::default(),
        reported: Cell::new(0.0),
        later: Cell::new(None),
    });
    let update = move || sizer.update();

    let on_resize = Closure::<dyn Fn()>::new(update.clone()).into_js_value();
    if let Ok(observer) = ResizeObserver::new(on_resize.unchecked_ref()) {
        observer.observe(&root());
    }
    let on_frame = update.clone();
    let on_context = update.clone();
    EventListener::new(&window(), "resize", move |_| on_frame()).forget();
    session.context.on_change(move |_| on_context()).forget();
    // Browsers hold observers back in a frame that is hidden, and some hosts hide it until the first report.
    session.connection.subscribe(move |_| update()).forget();
}

impl Sizer {
    fn update(self: &Rc<Self>) {
        if !mark_sizing(&self.session) || self.session.connection.get() == Connection::Connecting {
            // Resetting makes the widget report its height again when it returns to inline mode.
            self.reported.set(0.0);
            self.later.set(None);
            self.guard.take();
            return;
        }
        match self.session.manifest.sizing {
            Sizing::Fixed(height) => self.report(height.into()),
            Sizing::Fill => self.report(self.session.context.with(fill_height)),
            _ => self.report_content(),
        }
    }

    fn report_content(self: &Rc<Self>) {
        let pixels =
            |length: Result<JsValue, JsValue>| length.ok().and_then(|length| length.as_f64()).unwrap_or_default();
        let now = Measurement {
            content_height: content_height(),
            frame_height: pixels(window().inner_height()),
            frame_width: pixels(window().inner_width()),
        };
        let verdict = self.guard.borrow_mut().judge(now);
        match verdict {
            Report::Now => {
                self.later.set(None);
                self.report(now.content_height);
            }
            Report::Later => {
                let sizer = self.clone();
                self.later.set(Some(Timeout::new(SETTLE_MS, move || sizer.report(content_height()))));
            }
            Report::Never => {}
        }
    }

    /// Reports a changed height. Zero is skipped, because a frame with no height may never be laid out again.
    fn report(&self, height: f64) {
        if height > 0.0 && self.reported.replace(height) != height {
            let mut size = Size::default();
            size.height = Some(height);
            self.session.notify::<SizeChanged>(&size);
        }
    }
}

fn content_height() -> f64 {
    root().get_bounding_client_rect().height().ceil()
}

fn fill_height(context: &HostContext) -> f64 {
    let container = context.container_dimensions.clone().unwrap_or_default();
    let usable = |height: Option<f64>| height.filter(|&height| height > 0.0);
    let most = f64::from(FILL_HEIGHT);
    usable(container.height).unwrap_or_else(|| usable(container.max_height).unwrap_or(most).min(most))
}
