use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, ResizeObserver};

use super::element::El;

/// The inner width and height of an element, which are zero until it is laid out.
pub(crate) fn use_size(element: &El) -> RwSignal<(f64, f64)> {
    use_size_of(element.node().clone())
}

pub(crate) fn use_size_of(element: HtmlElement) -> RwSignal<(f64, f64)> {
    let size = RwSignal::new((0.0, 0.0));
    let node = element.clone();
    let measure = move || {
        let now = (node.client_width().into(), node.client_height().into());
        if size.try_get_untracked().is_some_and(|before| before != now) {
            size.set(now);
        }
    };
    // Browsers hold observers back in a frame that is out of view.
    queue_microtask(measure.clone());
    let callback = Closure::<dyn Fn()>::new(measure);
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
    observer.observe(&element);
    let held = SendWrapper::new((observer, callback));
    on_cleanup(move || held.0.disconnect());
    size
}
