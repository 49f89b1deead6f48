use super::drawing::{axes, coloured, cursor, series, tooltip};
use super::labels::Labels;
use super::plot::Plot;
use super::{ChartData, ChartKind, ChartPoint};
use crate::components::fit::fit_height;
use crate::components::parts::*;
use crate::components::rows::step;

const LISTED_UNDRAWN: usize = 5;

/// A chart as wide as its place. Pointing, touching or the arrow keys show the values at a position. It draws no more
/// detail than there are pixels for, so a series may have millions of points.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let data = ChartData::categories(["Q1", "Q2"]).series("Sales", [3.0, 4.5]);
/// view! { <Chart label="Sales" data kind=ChartKind::Bar y_format=|tons: f64| format!("{tons} t") /> }
/// # }
/// ```
#[component(transparent)]
pub fn Chart(
    /// What the chart shows, for screen readers.
    #[prop(into)]
    label: Text,
    /// The positions and series. More than one series get a legend.
    #[prop(into)]
    data: Signal<ChartData>,
    /// How the series are drawn.
    #[prop(optional, into)]
    kind: Signal<ChartKind>,
    /// The height of the plot, in pixels.
    #[prop(default = 240.into(), into)]
    height: Signal<u32>,
    /// Writes a number or a time of the horizontal axis, there and in the tooltip.
    #[prop(optional, into)]
    x_format: Option<Callback<f64, String>>,
    /// Writes a value, on the vertical axis and in the tooltip.
    #[prop(optional, into)]
    y_format: Option<Callback<f64, String>>,
    /// Writes a value in the tooltip, in place of `y_format`.
    #[prop(optional, into)]
    tooltip_format: Option<Callback<ChartPoint, String>>,
    /// Called with the point that is nearest to a click or tap. Enter gives the first value at the keys' position.
    #[prop(optional, into)]
    on_point: Option<Callback<ChartPoint>>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<div>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("chart.css");
    let (format, frame) = (use_format(), div("mw-chart-plot"));
    let labels = Labels { format, x: x_format, y: y_format, tooltip: tooltip_format };
    let size = use_size(&frame);
    let order = Cached::new(move || data.read().order());
    let plot = Cached::new(move || Plot::new(&data.read(), &order.read(), kind.get(), size.get(), labels));
    // A position in `order`.
    let active = RwSignal::new(None::<usize>);
    let chosen = move || order.read().get(active.get()?).map(|&at| at as usize);

    let frame = Stored::new(frame);
    let place_of = move |event: &MouseEvent| {
        let corner = frame.read().node().get_bounding_client_rect();
        (f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top())
    };
    let point_at = move |event: &MouseEvent| {
        if let Some(plot) = &*plot.read() {
            active.set(nearest(&data.read(), &order.read(), plot, kind.get(), place_of(event)));
        }
    };
    let choose = move |point: Option<ChartPoint>| {
        if let (Some(on_point), Some(point)) = (on_point, point) {
            on_point.run(point);
        }
    };
    let on_click = move |click: &MouseEvent| {
        point_at(click);
        if let (Some(plot), Some(at), ..=1) = (&*plot.read(), chosen(), click.detail()) {
            let point = nearest_value(&data.read(), plot, kind.get(), at, place_of(click));
            choose(point);
        }
    };
    let on_key = move |event: &KeyboardEvent| {
        let (key, count) = (event.key().replace("Right", "Down").replace("Left", "Up"), order.read().len());
        if let (Some(at), "Enter" | " ", Some(_)) = (chosen(), &*key, on_point) {
            event.prevent_default();
            let point = data.with(|data| (0..data.series.len()).find_map(|series| data.point(series, at)));
            return choose(point);
        }
        let position = step(&key, active.get(), count, count.div_ceil(10));
        if position.is_some() {
            event.prevent_default();
        }
        active.set(position);
    };
    let drawing = svg("svg").attr("aria-hidden", "true").redraw(move |drawing| match &*plot.read() {
        Some(plot) if size.get().0 > 0.0 => {
            axes(drawing, plot).children(series(&data.read(), &order.read(), plot, kind.get()))
        }
        _ => drawing,
    });
    let cursor = svg("svg").attr("aria-hidden", "true").redraw(move |layer| {
        layer.children(
            plot.read().iter().zip(chosen()).flat_map(|(plot, at)| cursor(&data.read(), plot, kind.get(), at)),
        )
    });
    let tip = el("div").role("status").redraw(move |tip| {
        tip.children(plot.read().iter().zip(chosen()).map(|(plot, at)| tooltip(&data.read(), plot, at, labels)))
    });
    let frame = fit_height(frame.get(), height)
        .flag("data-choosable", move || on_point.is_some())
        .on("click", on_click)
        .role("group")
        .bind_attr_text("aria-label", label)
        .attr("tabindex", "0")
        .on("pointerdown", point_at)
        .on("pointermove", point_at)
        .on("pointerleave", move |event: &PointerEvent| {
            // A finger leaves as soon as it lifts.
            if event.pointer_type() != "touch" {
                active.set(None);
            }
        })
        .listen("blur", move || active.set(None))
        .on("keydown", on_key)
        .children([drawing, cursor, tip])
        .child(el("p").flag("hidden", move || plot.read().is_some()).bind_text(words::NO_DATA.text()));
    let legend =
        el("ul").class("mw-chart-legend").flag("hidden", move || data.read().series.len() < 2).redraw(move |legend| {
            legend.children(
                data.read().series.iter().enumerate().map(|(at, (name, _))| coloured(el("li"), at).text(name)),
            )
        });
    let word = words::NOT_DRAWN.here();
    let undrawn = move || {
        let values = &data.read().undrawn;
        let listed: Vec<_> = values.iter().take(LISTED_UNDRAWN).map(|&value| labels.number(value)).collect();
        let more =
            if values.len() > LISTED_UNDRAWN { format!("; … ({})", format.count(values.len())) } else { "".into() };
        word.fill(&[&(listed.join("; ") + &more)])
    };
    let note = el("small").role("note").flag("hidden", move || data.read().undrawn.is_empty()).bind_text_with(undrawn);
    div("mw-chart").child(frame).child(legend).child(note).customize(class, node_ref)
}

/// The position in `order` of the point that is nearest to a place.
fn nearest(data: &ChartData, order: &[u32], plot: &Plot, kind: ChartKind, (x, y): (f64, f64)) -> Option<usize> {
    let across = |at: u32| plot.x.place(data.xs[at as usize]) - x;
    let reach = if kind == ChartKind::Scatter { 24.0 } else { 0.0 };
    let first = order.partition_point(|&at| across(at) < -reach).saturating_sub(1);
    let end = order.len().min(order.partition_point(|&at| across(at) <= reach) + 1);
    let distance = |position: usize| {
        let at = order[position];
        let downs = data.series.iter().map(|(_, values)| (plot.y.place(values[at as usize]) - y).abs());
        across(at).abs() + if kind == ChartKind::Scatter { downs.fold(f64::MAX, f64::min) } else { 0.0 }
    };
    (first..end)
        .map(|position| (distance(position), position))
        .reduce(|a, b| if b.0 < a.0 { b } else { a })
        .map(|best| best.1)
}

/// Of the values at one position, the one that is drawn nearest to a place.
fn nearest_value(data: &ChartData, plot: &Plot, kind: ChartKind, at: usize, (x, y): (f64, f64)) -> Option<ChartPoint> {
    let distance = |point: &ChartPoint| match kind {
        ChartKind::Bar => (plot.x.place(point.x) + plot.shift(data, kind, point.series) - x).abs(),
        _ => (plot.y.place(point.y) - y).abs(),
    };
    (0..data.series.len())
        .filter_map(|series| data.point(series, at))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
