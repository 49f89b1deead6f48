use super::axes::{Axes, Frame};
use super::data::{ChartData, ChartKind, ChartPoint};
use super::donut::Donut;
use super::drawing::hatching_group;
use super::figure::{Cursor, Figure};
use super::labels::Labels;
use super::layers::layers;
use super::legend::Legend;
use super::plot::Plot;
use super::summary::{data_table, undrawn_note};
use crate::components::fit::fit_height;
use crate::components::parts::*;

type SharedFigure = Cached<Option<Box<dyn Figure>>>;

/// A line, area, bar, scatter or donut chart that fills the available width.
///
/// The pointer, a touch or the arrow keys show the values at a position, and the legend toggles series. Screen readers
/// also get a table. The chart draws no more detail than it has pixels for, so a series may have millions of points.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let data = ChartData::categories(["Q1", "Q2"]).series("Sales", [3.0, 4.5]);
/// view! { <Chart label="Sales" data kind=ChartKind::Bar y_format=|tons: f64| format!("{tons} t") /> }
/// # }
/// ```
#[doc(alias = "graph", alias = "plot")]
#[component(transparent)]
pub fn Chart(
    /// What the chart shows, for screen readers.
    #[prop(into)]
    label: Text,
    /// The positions and series. A legend is shown if there are several series.
    #[prop(into)]
    data: Signal<ChartData>,
    /// How the series are drawn.
    #[prop(optional, into)]
    kind: Signal<ChartKind>,
    /// Puts the positions down the side, which suits bars with long names.
    #[prop(optional, into)]
    horizontal: Signal<bool>,
    /// The height of the plot, in pixels.
    #[prop(default = 240.into(), into)]
    height: Signal<u32>,
    /// Formats a numeric or time position, on the axis and in the tooltip.
    #[prop(optional, into)]
    x_format: Option<Callback<f64, String>>,
    /// Formats a value, on the axis and in the tooltip.
    #[prop(optional, into)]
    y_format: Option<Callback<f64, String>>,
    /// Formats a value in the tooltip, instead of `y_format`.
    #[prop(optional, into)]
    tooltip_format: Option<Callback<ChartPoint, String>>,
    /// Called with the point nearest to a click or tap, or with the keyboard's current point on Enter.
    #[prop(optional, into)]
    on_point: Option<Callback<ChartPoint>>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("chart.css");
    let total = use_word(words::TOTAL);
    let labels = Labels { format: use_format(), x: x_format, y: y_format, tooltip: tooltip_format, total };
    let area = div("mw-chart-plot");
    let size = use_size(&area);
    let data = Cached::uncompared(move || data.get());
    let order = Cached::new(move || data.read().order());
    let names = Cached::new(move || {
        let data = data.read();
        match kind.get() {
            ChartKind::Donut => (0..data.xs.len()).map(|at| labels.position(&data, at)).collect(),
            _ => data.series.iter().map(|series| series.name.clone()).collect(),
        }
    });
    let legend = Legend::new(&untrack(|| label.get()), names);
    let layers = Cached::uncompared(move || layers(&data.read(), kind.get(), &legend.hidden()));
    let figure: SharedFigure = Cached::uncompared(move || {
        let size = size.get();
        if kind.get() == ChartKind::Donut {
            return Some(Box::new(Donut::new(data.read(), &legend.hidden(), size, labels)?) as Box<dyn Figure>);
        }
        let shows_shares = kind.get() == ChartKind::PercentBar;
        let frame = Frame { size, is_horizontal: horizontal.get(), shows_shares, labels };
        let axes = Axes::new(&data.read(), &order.read(), &layers.read(), frame)?;
        Some(Box::new(Plot { data: data.read(), order: order.read(), layers: layers.read(), axes, frame }))
    });

    let drawing = svg("svg").attr("aria-hidden", "true").redraw(move |drawing| match &*figure.read() {
        Some(figure) if size.get().0 > 0.0 => drawing.child(figure.draw(hatching_group())),
        _ => drawing,
    });
    let no_data = el("p").flag("hidden", move || figure.read().is_some()).bind_text(words::NO_DATA.into());
    let area = fit_height(area, height).role("group").bind_attr_text("aria-label", label).child(drawing);
    let is_line =
        move |at: usize| kind.get() != ChartKind::Donut && data.read().series.get(at).is_some_and(|it| it.is_line);
    div("mw-chart")
        .child(with_cursor(area, figure, on_point).child(no_data))
        .child(legend.view(is_line))
        .child(undrawn_note(data, kind, labels))
        .child(data_table(label, data, order, labels))
        .customize(class, node_ref)
}

/// Lets the pointer and the keys move a cursor over the figure, and choose the value under it.
fn with_cursor(area: El, figure: SharedFigure, on_point: Option<Callback<ChartPoint>>) -> El {
    let cursor = RwSignal::new(None::<Cursor>);
    let element = Stored::new(area.clone());
    let point_at = move |event: &MouseEvent| {
        let corner = element.read().node().get_bounding_client_rect();
        let place = (f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top());
        cursor.set(figure.read().as_deref().and_then(|figure| figure.nearest(place)));
    };
    let choose = move || {
        let point = figure.read().as_deref().zip(cursor.get()).and_then(|(figure, cursor)| figure.point(cursor));
        if let Some((on_point, point)) = on_point.zip(point) {
            on_point.run(point);
        }
    };
    let on_click = move |click: &MouseEvent| {
        point_at(click);
        if click.detail() <= 1 {
            choose();
        }
    };
    let on_key = move |event: &KeyboardEvent| {
        let key = event.key();
        if matches!(&*key, "Enter" | " ") && on_point.is_some() && cursor.get().is_some() {
            event.prevent_default();
            return choose();
        }
        let next = figure.read().as_deref().and_then(|figure| figure.after_key(&key, cursor.get()));
        if next.is_some() {
            event.prevent_default();
        }
        cursor.set(next);
    };
    let on_leave = move |event: &PointerEvent| {
        // A touch fires `pointerleave` as soon as the finger lifts, which must not hide the tooltip.
        if event.pointer_type() != "touch" {
            cursor.set(None);
        }
    };
    let highlight = svg("svg").attr("aria-hidden", "true").redraw(move |layer| {
        layer.children(figure.read().iter().zip(cursor.get()).flat_map(|(figure, cursor)| figure.highlight(cursor)))
    });
    let tooltip = el("div").role("status").redraw(move |tip| {
        tip.children(figure.read().iter().zip(cursor.get()).filter_map(|(figure, cursor)| figure.tooltip(cursor)))
    });
    area.flag("data-choosable", move || on_point.is_some())
        .attr("tabindex", "0")
        .on("click", on_click)
        .on("pointerdown", point_at)
        .on("pointermove", point_at)
        .on("pointerleave", on_leave)
        .listen("blur", move || cursor.set(None))
        .on("keydown", on_key)
        .children([highlight, tooltip])
}
