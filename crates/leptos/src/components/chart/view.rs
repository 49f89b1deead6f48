use super::data::Axis;
use super::marks::{self, command};
use super::plot::{CHARACTER, Plot};
use super::ticks::DAY;
use super::{ChartData, ChartKind};
use crate::Format;
use crate::components::parts::*;
use crate::components::rows::step;
use crate::locale::plain;

const COLOURS: usize = 6;
const LISTED_UNDRAWN: usize = 5;
/// A fraction with more characters is rounded.
const MAX_FRACTION_LENGTH: usize = 11;

/// A chart as wide as its place. Pointing, touching or the arrow keys show the values at a position. It draws no more
/// detail than there are pixels for, so a series may have millions of points.
#[component]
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
) -> impl IntoView {
    use_style(include_str!("chart.css"));
    let (format, frame) = (use_format(), el("div"));
    let size = use_size(&frame);
    let order = Cached::new(move || data.read().order());
    let plot = Cached::new(move || Plot::new(&data.read(), &order.read(), kind.get(), size.get(), format));
    // A position in `order`.
    let active = RwSignal::new(None::<usize>);
    let chosen = move || order.read().get(active.get()?).map(|&at| at as usize);

    let node = frame.node().clone();
    let point_at = move |event: &PointerEvent| {
        let corner = node.get_bounding_client_rect();
        let at = (f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top());
        active.set((*plot.read()).as_ref().and_then(|plot| nearest(&data.read(), &order.read(), plot, kind.get(), at)));
    };
    let on_key = move |event: &KeyboardEvent| {
        let (key, count) = (event.key().replace("Right", "Down").replace("Left", "Up"), order.read().len());
        match step(&key, active.get(), count, count.div_ceil(10)) {
            Some(position) => {
                event.prevent_default();
                active.set(Some(position));
            }
            None => active.set(None),
        }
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
        tip.children(plot.read().iter().zip(chosen()).map(|(plot, at)| tooltip(&data.read(), plot, at, format)))
    });
    let frame = frame
        .role("group")
        .bind_text("aria-label", label)
        .attr("tabindex", "0")
        .bind("style", move || Some(format!("height:{}px", height.get())))
        .on("pointerdown", point_at.clone())
        .on("pointermove", point_at)
        .on("pointerleave", move |event: &PointerEvent| {
            // A finger leaves as soon as it lifts.
            if event.pointer_type() != "touch" {
                active.set(None);
            }
        })
        .upon("blur", move || active.set(None))
        .on("keydown", on_key)
        .children([drawing, cursor, tip])
        .child(el("p").flag("hidden", move || plot.read().is_some()).says(words::NO_DATA.text()));
    let legend = el("ul").flag("hidden", move || data.read().series.len() < 2).redraw(move |legend| {
        legend.children(data.read().series.iter().enumerate().map(|(at, (name, _))| coloured(el("li"), at).text(name)))
    });
    let word = words::NOT_DRAWN.here();
    let undrawn = move || {
        let values = &data.read().undrawn;
        let listed: Vec<_> = values.iter().take(LISTED_UNDRAWN).map(|&value| value_text(value, format)).collect();
        let more =
            if values.len() > LISTED_UNDRAWN { format!("; … ({})", format.count(values.len())) } else { "".into() };
        word.fill(&[&(listed.join("; ") + &more)])
    };
    let note = el("small").role("note").flag("hidden", move || data.read().undrawn.is_empty()).live(undrawn);
    div("mw-chart").child(frame).child(legend).child(note)
}

/// A value that is rounded says so.
fn value_text(value: f64, format: Format) -> String {
    if value.is_nan() {
        return "–".into();
    }
    if value.fract() == 0.0 || value.is_infinite() || plain(value).len() <= MAX_FRACTION_LENGTH {
        return format.whole_number(value);
    }
    let options = if value.abs() < 1000.0 { r#"{"maximumSignificantDigits":6}"# } else { r#"{"useGrouping":"min2"}"# };
    format!("≈{}", format.number_with(value, options))
}

fn coloured(element: El, series: usize) -> El {
    element.attr("data-series", &(series % COLOURS).to_string())
}

fn path(class: &str, commands: &str) -> El {
    svg("path").class(class).attr("d", commands)
}

fn axes(drawing: El, plot: &Plot) -> El {
    let ((left, right), bottom) = (plot.x.pixels, plot.y.pixels.0);
    let label = |x: f64, y: f64, anchor: &str, text: &str| {
        let [x, y] = [x, y].map(|length| (length.round() as i32).to_string());
        svg("text").attr("x", &x).attr("y", &y).attr("text-anchor", anchor).text(text)
    };
    let mut grid = String::new();
    for (value, _) in &plot.y_ticks {
        command(&mut grid, 'M', &[left, plot.y.place(*value).round() + 0.5]);
        command(&mut grid, 'H', &[right]);
    }
    let mut free_from = f64::MIN;
    let x_labels = plot.x_ticks.iter().filter_map(|(value, text)| {
        let half = text.chars().count() as f64 * CHARACTER / 2.0;
        let x = plot.x.place(*value).max(half).min(right + 4.0 - half);
        (x - half >= free_from).then(|| {
            free_from = x + half;
            label(x, bottom + 18.0, "middle", text)
        })
    });
    drawing
        .child(path("mw-grid", &grid))
        .children(plot.y_ticks.iter().map(|(value, text)| label(left - 8.0, plot.y.place(*value) + 4.0, "end", text)))
        .children(x_labels)
}

fn series(data: &ChartData, order: &[u32], plot: &Plot, kind: ChartKind) -> Vec<El> {
    let zero = plot.y.place(0.0);
    let draw = |(index, (_, values)): (usize, &(String, Vec<f64>))| {
        let place_in_group = index as f64 - (data.series.len() - 1) as f64 / 2.0;
        let shift = if kind == ChartKind::Bar { place_in_group * plot.bar_width } else { 0.0 };
        let point = |&at: &u32| (plot.x.place(data.xs[at as usize]) + shift, plot.y.place(values[at as usize]));
        let (points, group) = (&mut order.iter().map(point), coloured(svg("g"), index));
        match kind {
            ChartKind::Bar => group.child(path("mw-bars", &marks::bars(points, zero, (plot.bar_width - 1.0).max(1.0)))),
            ChartKind::Scatter => {
                let class = if order.len() > 1000 { "mw-dots mw-dense" } else { "mw-dots" };
                group.child(path(class, &marks::dots(points, plot.y.pixels.0)))
            }
            ChartKind::Line | ChartKind::Area => {
                let [line, area, dots] = marks::line(points, zero);
                let area = (kind == ChartKind::Area).then(|| path("mw-area", &area));
                group.children(area).child(path("mw-line", &line)).child(path("mw-dots", &dots))
            }
        }
    };
    data.series.iter().enumerate().map(draw).collect()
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

fn cursor(data: &ChartData, plot: &Plot, kind: ChartKind, at: usize) -> Vec<El> {
    let (x, mut rule) = (plot.x.place(data.xs[at]), String::new());
    command(&mut rule, 'M', &[x, plot.y.pixels.1]);
    command(&mut rule, 'V', &[plot.y.pixels.0]);
    let drawn =
        data.series.iter().enumerate().filter(|(_, (_, values))| kind != ChartKind::Bar && !values[at].is_nan());
    let dots = drawn.map(|(index, (_, values))| {
        let mut dot = String::new();
        marks::dot(&mut dot, x, plot.y.place(values[at]));
        coloured(path("mw-dots mw-active", &dot), index)
    });
    std::iter::once(path("mw-rule", &rule)).chain(dots).collect()
}

fn tooltip(data: &ChartData, plot: &Plot, at: usize, format: Format) -> El {
    let number = |value| value_text(value, format);
    let position = data.xs[at];
    let title = match &data.axis {
        Axis::Category(names) => names[at].clone(),
        // It may be an id.
        Axis::Number if position.fract() == 0.0 => format.locale().symbols().write(&plain(position)),
        Axis::Number => number(position),
        Axis::Time if ((position + format.utc_offset(position)) / DAY).fract() == 0.0 => {
            format.time_with(position, r#"{"dateStyle":"medium"}"#)
        }
        Axis::Time => format.time(position),
    };
    let (x, right) = (plot.x.place(position), plot.x.pixels.1);
    let (side, offset) = if x < right / 2.0 { ("left", x + 12.0) } else { ("right", right - x + 16.0) };
    let lines = data.series.iter().enumerate().map(|(index, (name, values))| {
        coloured(el("div"), index).child(el("bdi").text(name)).text(" ").child(el("b").text(&number(values[at])))
    });
    div("mw-tooltip").attr("style", &format!("{side}:{}px", offset as i32)).child(el("b").text(&title)).children(lines)
}
