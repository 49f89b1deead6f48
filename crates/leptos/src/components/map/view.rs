use super::geometry::{Bounds, WORLD, route_path};
use super::{Marker, Position, Shapes};
use crate::components::fit::fit_height;
use crate::components::parts::*;
use crate::components::viewport::{Camera, Point, Scene, Viewport};
use crate::locale::plain;

/// The margin around the initial view, in pixels.
const MARGIN: f64 = 48.0;
/// How many degrees of longitude are shown around a lone marker.
const LONE_MARKER_SPAN: f64 = 50.0;

/// A map of GeoJSON shapes, markers and routes, which loads no tiles.
///
/// The initial view fits the markers and routes, or the shapes if there are none, and is reset when they change. The
/// user pans and zooms by dragging, pinching, Ctrl with the wheel, the arrow keys, `+`, `-` and `0`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(land: Shapes, stops: Vec<Marker>) -> impl IntoView {
/// view! { <Map label="Route" shapes=land markers=stops height=320 /> }
/// # }
/// ```
#[component(transparent)]
pub fn Map(
    /// What the map shows, for screen readers.
    #[prop(into)]
    label: Text,
    /// The land, borders or any other geometry.
    #[prop(optional, into)]
    shapes: Signal<Shapes>,
    /// Labelled points.
    #[prop(optional, into)]
    markers: Signal<Vec<Marker>>,
    /// Lines through positions.
    #[prop(optional, into)]
    routes: Signal<Vec<Vec<Position>>>,
    /// Called with the index of a marker that is pressed. Setting this turns the markers into buttons.
    #[prop(optional, into)]
    on_marker: Option<Callback<usize>>,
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
    use_style!("map.css");
    let frame = fit_height(div("mw-map"), height);
    let size = use_size(&frame);
    let bounds = Cached::new(move || {
        let mut bounds = Bounds::default();
        let markers = markers.read();
        let routes = routes.read();
        let positions = markers.iter().map(|marker| &marker.position).chain(routes.iter().flatten());
        for point in positions.filter_map(|position| position.project()) {
            bounds.include(point);
        }
        bounds.0.or(shapes.read().bounds.0).unwrap_or(((0.0, 0.0), (WORLD, WORLD)))
    });
    let scene = move || Scene { extent: (WORLD, WORLD), home: framing(bounds.get(), size.get()), max_scale: 2.0 };
    let viewport = Viewport::new(size, Cached::uncompared(scene));
    effect(move || {
        bounds.track();
        viewport.reset();
    });

    let path = |class: &str, commands: &str| svg("path").class(class).attr("d", commands);
    let ground = svg("g").redraw(move |group| {
        let shapes = shapes.read();
        let areas = shapes.areas.iter().map(|area| path("mw-land", area));
        group.children(areas).child(path("mw-borders", &shapes.lines)).child(path("mw-places", &shapes.points))
    });
    let lines = svg("g")
        .redraw(move |group| group.children(routes.read().iter().map(|route| path("mw-route", &route_path(route)))));
    let view_box = move || {
        let (Camera { center, scale }, size) = (viewport.camera(), size.get());
        let width = size.0 / scale;
        let height = size.1 / scale;
        Some([center.0 - width / 2.0, center.1 - height / 2.0, width, height].map(plain).join(" "))
    };
    let drawing = svg("svg").attr("aria-hidden", "true").bind_attr("viewBox", view_box).child(ground).child(lines);

    let pin = move |(index, marker): (usize, &Marker)| {
        let point = marker.position.project()?;
        let pin = match on_marker {
            Some(on_marker) => el("button")
                .attr("type", "button")
                .listen("click", move || on_marker.run(index))
                .listen("focus", move || viewport.reveal(point)),
            None => el("div"),
        };
        let style = move || {
            let (x, y) = viewport.place(point);
            Some(format!("left:{}px;top:{}px", x.round() as i32, y.round() as i32))
        };
        Some(pin.class("mw-marker").bind_attr("style", style).child(el("bdi").text(&marker.label)))
    };
    let pins = el("div").redraw(move |pins| pins.children(markers.read().iter().enumerate().filter_map(pin)));
    viewport.control(frame.child(drawing).child(pins), label).customize(class, node_ref)
}

fn framing((low, high): (Point, Point), size: Point) -> Camera {
    let fit = |frame: f64, span: f64| (frame - 2.0 * MARGIN).max(frame / 2.0).max(1.0) / span;
    let scale = if low == high {
        size.0.max(1.0) / (WORLD * LONE_MARKER_SPAN / 360.0)
    } else {
        fit(size.0, high.0 - low.0).min(fit(size.1, high.1 - low.1))
    };
    Camera { center: ((low.0 + high.0) / 2.0, (low.1 + high.1) / 2.0), scale }
}
