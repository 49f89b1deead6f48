use wasm_bindgen::JsCast;

use crate::components::parts::*;

const SWIPE_PIXELS: i32 = 48;

/// Shows one of its children at a time. Its buttons, a swipe, or the arrow keys on its buttons move on.
#[component]
pub fn Carousel(
    /// What the slides are, for screen readers.
    #[prop(into)]
    label: Text,
    /// The position of the slide that is shown, from 0.
    #[prop(optional, into)]
    selected: Bind<usize>,
    /// The slides: each element at the top level is one.
    children: Children,
) -> impl IntoView {
    use_style(include_str!("carousel.css"));
    let slides = el("div").view(children());
    let count = slides.node().child_element_count() as usize;
    let shown = move || selected.get().min(count.saturating_sub(1));
    let go = move |step: isize| selected.set(shown().saturating_add_signed(step).min(count.saturating_sub(1)));
    let first = slides.node().first_element_child();
    effect(move || {
        for (at, slide) in std::iter::successors(first.clone(), |slide| slide.next_element_sibling()).enumerate() {
            let _ = slide.toggle_attribute_with_force("inert", at != shown());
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
    let (format, word) = (use_format(), words::SLIDE.here());
    let position = move || word.fill(&[&format.count(count.min(shown() + 1)), &format.count(count)]);
    let (is_first, is_last) = (Signal::derive(move || shown() == 0), Signal::derive(move || shown() + 1 >= count));
    let controls = el("div")
        .on("keydown", move |event: &KeyboardEvent| arrow_step(&event.key()).into_iter().for_each(go))
        .child(icon_button(icon::BACK, words::PREVIOUS.text(), is_first, move || go(-1)))
        .child(el("bdi").role("status").live(position))
        .child(icon_button(icon::FORWARD, words::NEXT.text(), is_last, move || go(1)));
    div("mw-carousel")
        .role("group")
        .bind_text("aria-label", label)
        .child(slides.on("pointerdown", press).on("pointerup", release))
        .child(controls)
}
