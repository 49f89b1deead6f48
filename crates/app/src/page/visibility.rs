//! Tracks whether the user can see the widget.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_utils::{document, window};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry};

use super::root;
use crate::session::Session;

pub(super) fn follow(session: &Rc<Session>) {
    let is_in_view = Rc::new(Cell::new(true));
    let subject = session.clone();
    let in_view = is_in_view.clone();
    let update = move || {
        let is_visible = in_view.get() && !document().hidden();
        subject.visible.set_if_new(is_visible);
        // VS Code removes a frame that has scrolled away, without a teardown.
        if !is_visible {
            subject.flush_view_state();
        }
    };
    update();

    let on_tab_change = update.clone();
    EventListener::new(&document(), "visibilitychange", move |_| on_tab_change()).forget();
    let on_scroll = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        is_in_view.set(entries.pop().unchecked_into::<IntersectionObserverEntry>().is_intersecting());
        update();
    });
    if let Ok(observer) = IntersectionObserver::new(on_scroll.into_js_value().unchecked_ref()) {
        observer.observe(&root());
    }

    let session = session.clone();
    EventListener::new(&window(), "pagehide", move |_| session.flush_view_state()).forget();
}
