use std::iter::successors;

use wasm_bindgen::JsCast;

use crate::components::children::on_children_change;
use crate::components::draft::keep_position;
use crate::components::parts::*;

const SWIPE_PIXELS: i32 = 48;

/// A slideshow that shows one of its children at a time.
///
/// The user changes slides with its buttons, a swipe, or the arrow keys on its buttons.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Carousel label="Tips"><p>"Pack light."</p><p>"Arrive early."</p></Carousel> }
/// # }
/// ```
#[component(transparent)]
pub fn Carousel(
    /// What the slides are, for screen readers.
    #[prop(into)]
    label: Text,
    /// The index of the visible slide. The user's choice survives a remount.
    #[prop(optional, into)]
    selected: Bind<usize>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The slides, one for each top-level element.
    children: Children,
) -> impl IntoView {
    use_style!("carousel.css");
    let selected = keep_position(&["carousel ", &untrack(|| label.get())].concat(), selected);
    let slides = div("mw-carousel-slides").view(untrack(children));
    let node = slides.node().clone();
    // This signal is set on every change, even if the slides have only been reordered.
    let count = RwSignal::new(node.child_element_count() as usize);
    let counted = node.clone();
    on_children_change(&slides, move || count.set(counted.child_element_count() as usize));
    let last = move || count.get().saturating_sub(1);
    let shown = move || selected.get().min(last());
    let go = move |step: isize| selected.set(shown().saturating_add_signed(step).min(last()));
    effect(move || {
        let shown = shown();
        for (at, slide) in successors(node.first_element_child(), |slide| slide.next_element_sibling()).enumerate() {
            let _ = slide.toggle_attribute_with_force("inert", at != shown);
        }
    });

    let start = StoredValue::new(None);
    let press = move |event: &PointerEvent| {
        // A drag on a map or an image pans it, if it is wider than its frame. A second finger makes a pinch.
        let target = event.target().map(JsCast::unchecked_into::<web_sys::Element>);
        let is_taken = target.and_then(|target| target.closest("[data-pans],.mw-chart,input").ok()?).is_some();
        start.set_value((event.pointer_type() != "mouse" && event.is_primary() && !is_taken).then(|| event.client_x()));
    };
    let release = move |event: &PointerEvent| {
        let travel = start.get_value().map_or(0, |start| event.client_x() - start);
        if travel.abs() >= SWIPE_PIXELS {
            go(arrow_step(if travel < 0 { "ArrowRight" } else { "ArrowLeft" }).unwrap_or_default());
        }
    };
    let format = use_format();
    let word = use_word(words::SLIDE);
    let position = move || word.fill(&[&format.count(count.get().min(shown() + 1)), &format.count(count.get())]);
    let is_first = Signal::derive(move || shown() == 0);
    let is_last = Signal::derive(move || shown() == last());
    let controls = div("mw-carousel-controls")
        .on("keydown", move |event: &KeyboardEvent| {
            if let Some(step) = arrow_step(&event.key()) {
                go(step);
            }
        })
        .child(icon_button(icon::BACK, Text::from(words::PREVIOUS), is_first, move || go(-1)))
        .child(el("bdi").role("status").bind_text_with(position))
        .child(icon_button(icon::FORWARD, Text::from(words::NEXT), is_last, move || go(1)));
    div("mw-carousel")
        .role("group")
        .bind_attr_text("aria-label", label)
        .child(slides.on("pointerdown", press).on("pointerup", release))
        .child(controls)
        .customize(class, node_ref)
}
