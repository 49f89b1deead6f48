//! The drawing surface, and what lies over it.

use flow_contract::Point;
use leptos::prelude::*;
use leptos::web_sys::{Element, ResizeObserver};
use mcp_widget_leptos::{DisplayMode, TakePicture, to_png, use_display_mode};
use wasm_bindgen::prelude::*;

use crate::arrows::Arrows;
use crate::board::Board;
use crate::controls::ZoomBar;
use crate::keyboard;
use crate::label_editor::LabelEditor;
use crate::nodes::Nodes;
use crate::pointer::Pointers;

const HELP: &str = "Arrow keys move the focused step, or else the view. Enter renames it, C connects it to another, N adds \
                    one after it, and Delete removes it. Plus and minus zoom.";

#[component]
pub fn Surface(board: Board) -> impl IntoView {
    board.surface.on_load(move |surface| follow_size(board, surface.into()));
    board.document.answer(TakePicture, move |_| async move {
        let surface = board.surface.get_untracked().ok_or("The flow is not drawn yet.")?;
        to_png(&surface).await.map_err(|error| error.to_string())
    });

    let view_box = move || {
        let view = board.camera().view(board.size.get());
        format!("{} {} {} {}", view.start().x, view.start().y, view.size.x, view.size.y)
    };
    let mode = use_display_mode();
    // Inline, a swipe or the wheel scrolls the chat while the view fits the flow automatically.
    let takes_scrolling = move || mode.get() != DisplayMode::Inline || !board.is_following();
    let pointers = Pointers::new(board);
    view! {
        <div class="surface" class:pans=takes_scrolling class:connecting=move || board.connecting().is_some()>
            <svg
                node_ref=board.surface
                viewBox=view_box
                role="application"
                tabindex="0"
                aria-label="Flow chart"
                aria-description=HELP
                on:keydown=move |event| keyboard::press(board, &event)
                on:keyup=move |event| keyboard::release(board, &event)
                on:focusout=move |_| board.drop_dragged()
                on:pointerdown=move |event| pointers.press(&event)
                // The browser would give the focus to the surface, which has captured the pointer, and not to the node.
                on:mousedown=|event| event.prevent_default()
                on:pointermove=move |event| pointers.follow(&event)
                on:pointerup=move |event| pointers.release(&event)
                on:pointercancel=move |_| pointers.cancel()
                on:wheel=move |event| pointers.scroll(&event, mode.get() != DisplayMode::Inline)
                on:touchstart=move |event| pointers.keep_touch(&event)
            >
                <Arrows board />
                <Nodes board />
            </svg>
            <LabelEditor board />
            <ZoomBar board />
        </div>
    }
}

fn follow_size(board: Board, surface: Element) {
    let measured = surface.clone();
    let measure = move || {
        let bounds = measured.get_bounding_client_rect();
        board.size.try_set(Point::new(bounds.width(), bounds.height()));
    };
    measure();
    // The observer needs no cleanup, because it is collected with the element.
    if let Ok(observer) = ResizeObserver::new(Closure::<dyn Fn()>::new(measure).into_js_value().unchecked_ref()) {
        observer.observe(&surface);
    }
}
