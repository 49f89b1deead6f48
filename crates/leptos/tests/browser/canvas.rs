//! The `Canvas` component. `tests/browser/canvas.test.js` has the tests of the helper beneath it.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use mcp_widget_leptos::testing::{MockHost, mount};
use mcp_widget_leptos::*;
use wasm_bindgen_test::wasm_bindgen_test;

async fn until(is_met: impl Fn() -> bool) {
    for _ in 0..500 {
        if is_met() {
            return;
        }
        TimeoutFuture::new(20).await;
    }
    panic!("the canvas was not drawn");
}

#[wasm_bindgen_test]
async fn a_canvas_is_drawn_for_each_change_of_a_signal_that_it_reads_until_it_is_removed() {
    let host = MockHost::new();
    let drawn = Rc::new(RefCell::new(Vec::new()));
    let count = ArcRwSignal::new(0);
    let handle = Rc::new(RefCell::new(None));
    let page = mount(&host, {
        let drawn = drawn.clone();
        let count = count.clone();
        let slot = handle.clone();
        move || {
            let handle = *slot.borrow_mut().insert(CanvasHandle::new());
            let draw = move |frame: &canvas::Frame| {
                let colors = ["light-dark(#0a14c8, red)", "oklch(1 0 0 / 50%)"].map(|color| frame.color(color).to_string());
                assert_eq!(colors, ["#0a14c8ff", "#ffffff80"]);
                drawn.borrow_mut().push((count.get(), frame.height()));
            };
            view! { <div style="position: fixed; top: 0; width: 90px"><Canvas label="Count" height=40 draw handle /></div> }
        }
    })
    .await;
    for next in 0..3 {
        count.set(next);
        until(|| drawn.borrow().last() == Some(&(next, 40.0))).await;
    }
    let handle = handle.borrow().unwrap();
    let picture = handle.to_png().await.unwrap().unwrap();
    assert_eq!((picture.width, picture.height), (90, 40));

    drop(page);
    drawn.take();
    count.set(9);
    TimeoutFuture::new(100).await;
    assert!(drawn.borrow().is_empty());
    assert!(handle.to_png().await.is_none());
}
