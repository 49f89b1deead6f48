use crate::components::fit::fit_height;
use crate::components::parts::*;
use crate::components::viewport::{Camera, Scene, Viewport};

/// An image that fits its frame, and can be zoomed and panned as a [`Map`](crate::Map) can.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(photo: String) -> impl IntoView {
/// view! { <Image src=photo alt="The front of the house" /> }
/// # }
/// ```
#[component(transparent)]
pub fn Image(
    /// A `data:` URL, such as one from [`asset`](crate::asset), or a URL on an origin of `csp.resource-domains`.
    #[prop(into)]
    src: Text,
    /// The alternative text, which is also shown if the host blocks the image.
    #[prop(into)]
    alt: Text,
    /// The height in pixels.
    #[prop(default = 240.into(), into)]
    height: Signal<u32>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("image.css");
    let frame = fit_height(div("mw-image"), height);
    let size = use_size(&frame);
    let extent = RwSignal::new((1.0, 1.0));
    let has_failed = RwSignal::new(false);
    let scene = move || {
        let size = size.get();
        let extent = extent.get();
        let scale = (size.0 / extent.0).min(size.1 / extent.1);
        Scene {
            extent,
            home: Camera { center: (extent.0 / 2.0, extent.1 / 2.0), scale },
            max_scale: (scale * 8.0).max(2.0),
        }
    };
    let viewport = Viewport::new(size, Cached::uncompared(scene));
    let style = move || {
        let corner = viewport.place((0.0, 0.0));
        let end = viewport.place(extent.get());
        let [x, y, width, height] =
            [corner.0, corner.1, end.0 - corner.0, end.1 - corner.1].map(|px| px.round() as i32);
        Some(format!("left:{x}px;top:{y}px;width:{width}px;height:{height}px"))
    };
    let image = el("img").attr("draggable", "false").attr("referrerpolicy", "no-referrer");
    let loaded = image.clone();
    let measure = move || {
        // An SVG may have no size of its own.
        let length = |name, default| loaded.property(name).as_f64().filter(|&px| px > 0.0).unwrap_or(default);
        extent.set((length("naturalWidth", 300.0), length("naturalHeight", 150.0)));
        has_failed.set(false);
        viewport.reset();
    };
    let image = image
        .listen("load", measure)
        .listen("error", move || has_failed.set(true))
        .bind_attr_text("src", src)
        .bind_attr_text("alt", alt)
        .bind_attr("style", style)
        .flag("hidden", move || has_failed.get());
    let word = use_word(words::NO_IMAGE);
    let failure = el("p").flag("hidden", move || !has_failed.get()).bind_text_with(move || word.fill(&[&alt.get()]));
    viewport.control(frame.child(image).child(failure), alt).customize(class, node_ref)
}
