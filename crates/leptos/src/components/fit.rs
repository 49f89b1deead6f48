//! Measures the height that is left for a list or a picture, so that the widget stays within the host's limit.

use gloo_timers::callback::Timeout;
use gloo_utils::body;

use super::measure::use_size_of;
use super::parts::*;
use crate::reactive::hold;
use crate::{DisplayMode, HostContext, use_app, use_watch};

/// With less room than this, shrinking does not help, and the page has to scroll.
const LEAST_ROOM: f64 = 64.0;

/// The height that the rest of the page leaves for `part`, which is infinite if the host sets no limit.
pub(crate) fn use_room(part: &El) -> RwSignal<f64> {
    let limit_of = |context: &HostContext| {
        context.height_limit().filter(|_| context.display_mode.unwrap_or_default() == DisplayMode::Inline)
    };
    let limit = use_watch(use_app().context().map(limit_of).distinct());
    let room = RwSignal::new(f64::INFINITY);
    let page = use_size_of(body());
    let own = use_size(part);
    effect(move || room.set(limit.get().unwrap_or(f64::INFINITY)));

    let part = Stored::new(part.clone());
    let measure = move |limit: f64| {
        let height = f64::from(part.read().node().client_height());
        let spare = limit - f64::from(body().scroll_height());
        // A page that fills its frame never has spare room, so a part shrinks only when the page overflows.
        let is_news = spare < 0.0 || height + spare > room.get_untracked();
        if is_news && height > 0.0 && height + spare >= LEAST_ROOM {
            room.set(height + spare);
        }
    };
    effect(move || {
        if let Some(limit) = limit.get() {
            page.track();
            own.track();
            // Each part measures in its own task, so that no two claim the same room. Resizing from within a
            // `ResizeObserver` callback would also be reported as an error.
            hold(Timeout::new(0, move || measure(limit)));
        }
    });
    room
}

/// Sets `--mw-height` to `height`, or to as much of it as there is room for.
pub(crate) fn fit_height(part: El, height: Signal<u32>) -> El {
    let room = use_room(&part);
    part.bind_style("--mw-height", move || format!("{}px", height.get().min(room.get() as u32)))
}
