use std::cell::RefCell;
use std::rc::Rc;

use leptos::reactive::graph::{AnySubscriber, Observer, WithObserver};
use mcp_widget::PictureError;
use mcp_widget::canvas::{Frame, Pointer};
use mcp_widget::protocol::Png;
use wasm_bindgen::JsCast;

use crate::components::fit::fit_height;
use crate::components::parts::*;
use crate::host::use_app;

/// A canvas that you draw on, with a 2D context, WebGL or a library such as `plotters`.
///
/// It follows its size, the screen's pixel ratio and the host's theme, and pauses while it is out of view. It is also
/// drawn again when a signal that `draw` has read changes.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(share: Signal<f64>) -> impl IntoView {
/// let draw = move |frame: &canvas::Frame| {
///     let context = frame.context_2d();
///     context.set_fill_style_str(&frame.color("--color-text-info").to_string());
///     context.fill_rect(0.0, 0.0, frame.width() * share.get(), frame.height());
/// };
/// view! { <Canvas label="The share of the budget that is spent" height=24 draw /> }
/// # }
/// ```
#[component(transparent)]
pub fn Canvas(
    /// What a screen reader says in place of the picture.
    #[prop(into)]
    label: Text,
    /// Draws one frame.
    draw: impl FnMut(&Frame<'_>) + 'static,
    /// The height in pixels.
    #[prop(default = 240.into(), into)]
    height: Signal<u32>,
    /// Receives each event of a mouse, a finger or a pen. A drag goes on outside the canvas.
    #[prop(optional, into)]
    on_pointer: Option<Callback<Pointer>>,
    /// Gives access to the canvas, to take a picture of it.
    #[prop(optional)]
    handle: Option<CanvasHandle>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("canvas.css");
    let element = el("canvas").role("img").bind_attr_text("aria-label", label);
    let canvas = start(&element, Box::new(draw));
    if let Some(on_pointer) = on_pointer {
        canvas.on_pointer(move |pointer| on_pointer.run(pointer.clone()));
    }
    if let Some(CanvasHandle(slot)) = handle {
        slot.set_value(Some(canvas));
        on_cleanup(move || _ = slot.try_set_value(None));
    }
    fit_height(div("mw-canvas-frame"), height).child(element).customize(class, node_ref)
}

fn start(element: &El, mut draw: Box<dyn FnMut(&Frame<'_>)>) -> mcp_widget::canvas::Canvas {
    // A frame is drawn later than the effect runs, so it reads its signals in the effect's name.
    let observer = Rc::new(RefCell::new(None::<AnySubscriber>));
    let reader = observer.clone();
    let owner = Owner::new();
    let canvas = use_app().canvas(element.node().clone().unchecked_into(), move |frame| {
        let reader = reader.borrow().clone();
        owner.with_cleanup(|| reader.with_observer(|| draw(frame)));
    });
    let redrawn = canvas.clone();
    effect(move || {
        observer.replace(Observer::get());
        redrawn.redraw();
    });
    canvas
}

/// A handle to a [`Canvas`], which you pass as its `handle`.
#[derive(Clone, Copy, Debug)]
pub struct CanvasHandle(StoredValue<Option<mcp_widget::canvas::Canvas>, LocalStorage>);

impl CanvasHandle {
    /// Creates a handle that belongs to no canvas yet.
    pub fn new() -> Self {
        Self(StoredValue::new_local(None))
    }

    /// Asks for a frame, after a change of something that is not a signal.
    pub fn redraw(self) {
        self.canvas().inspect(|canvas| canvas.redraw());
    }

    /// Draws a frame, and returns it as a picture for the model. Returns `None` while the canvas is not mounted.
    pub async fn to_png(self) -> Option<Result<Png, PictureError>> {
        Some(self.canvas()?.to_png().await)
    }

    fn canvas(self) -> Option<mcp_widget::canvas::Canvas> {
        self.0.try_get_value().flatten()
    }
}

impl Default for CanvasHandle {
    fn default() -> Self {
        Self::new()
    }
}
