//! Lays out a chart's axes and their labels for one size.

use super::data::{Axis, ChartData};
use super::labels::{Labels, relabel};
use super::layers::{Layer, Mark};
use super::marks::command;
use super::ticks::{extent, multiples, number_ticks, round_step, time_ticks};
use crate::components::element::{El, svg};

/// A generous width of one character of a label.
const CHARACTER: f64 = 7.0;
const LINE_HEIGHT: f64 = 16.0;
const MAX_BAR_WIDTH: f64 = 48.0;

type Ticks = Vec<(f64, String)>;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    values: (f64, f64),
    pub pixels: (f64, f64),
}

impl Scale {
    pub fn place(&self, value: f64) -> f64 {
        let part = (value - self.values.0) / (self.values.1 - self.values.0);
        self.pixels.0 + part.clamp(0.0, 1.0) * (self.pixels.1 - self.pixels.0)
    }
}

/// `x` is the axis of the positions, and `y` that of the values. In a horizontal chart, `x` runs down the page.
pub(super) struct Axes {
    pub x: Scale,
    pub y: Scale,
    pub bar_width: f64,
    pub is_horizontal: bool,
    x_ticks: Ticks,
    y_ticks: Ticks,
}

/// The size and options that determine the axes, apart from the data.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub size: (f64, f64),
    pub is_horizontal: bool,
    pub shows_shares: bool,
    pub labels: Labels,
}

impl Axes {
    /// Returns `None` if there is nothing to draw.
    pub fn new(data: &ChartData, order: &[u32], layers: &[Layer], frame: Frame) -> Option<Self> {
        let Frame { size: (width, height), is_horizontal, .. } = frame;
        let has_bars = layers.iter().any(|layer| layer.mark == Mark::Bar);
        let tick_count = if is_horizontal { width / 140.0 } else { height / 44.0 };
        let (y_values, y_ticks) = value_axis(data, order, layers, tick_count.max(2.0), frame)?;

        let bottom = height - 24.0;
        let left_of = |ticks: &Ticks| 12.0 + CHARACTER * ticks.iter().map(|(_, text)| length(text)).fold(0.0, f64::max);
        let room = if is_horizontal { bottom - 4.0 } else { width - 4.0 - left_of(&y_ticks) }.max(1.0);
        let (x_values, band) = position_range(data, order, has_bars, room)?;
        let x_ticks = position_ticks(data, x_values, band, room, frame);
        let left = left_of(if is_horizontal { &x_ticks } else { &y_ticks });
        let (x_pixels, y_pixels) = if is_horizontal {
            ((4.0, bottom), (left, (width - 4.0).max(left + 1.0)))
        } else {
            ((left, left + room), (bottom, 8.0))
        };

        let side_by_side = layers.iter().filter(|layer| layer.mark == Mark::Bar && !layer.is_stacked()).count();
        Some(Self {
            x: Scale { values: x_values, pixels: x_pixels },
            y: Scale { values: y_values, pixels: y_pixels },
            bar_width: (band * 0.75 / side_by_side.max(1) as f64).clamp(1.0, MAX_BAR_WIDTH),
            is_horizontal,
            x_ticks,
            y_ticks,
        })
    }

    /// A group whose children are drawn with `x` to the right, and are turned if the chart is horizontal.
    pub fn group(&self) -> El {
        let group = svg("g");
        group.set("transform", self.is_horizontal.then_some("matrix(0 1 1 0 0 0)"));
        group
    }

    pub fn draw(&self, drawing: El) -> El {
        let mut grid = String::new();
        for (value, _) in &self.y_ticks {
            command(&mut grid, 'M', &[self.x.pixels.0, self.y.place(*value).round() + 0.5]);
            command(&mut grid, 'H', &[self.x.pixels.1]);
        }
        let grid = svg("path").class("mw-grid").attr("d", &grid);
        let drawing = drawing.child(if self.is_horizontal { self.group().child(grid) } else { grid });

        let x = (self.x, &self.x_ticks);
        let y = (self.y, &self.y_ticks);
        let ((across, under), (down, beside)) = if self.is_horizontal { (y, x) } else { (x, y) };
        let (left, right) = across.pixels;
        let bottom = down.pixels.0.max(down.pixels.1);
        let mut free_from = f64::MIN;
        let bottom_labels = under.iter().filter_map(|(value, text)| {
            let half = length(text) * CHARACTER / 2.0;
            let middle = across.place(*value).max(half).min(right + 4.0 - half);
            (middle - half >= free_from).then(|| {
                free_from = middle + half;
                label(middle, bottom + 18.0, "middle", text)
            })
        });
        drawing
            .children(beside.iter().map(|(value, text)| label(left - 8.0, down.place(*value) + 4.0, "end", text)))
            .children(bottom_labels)
    }
}

pub(super) fn label(x: f64, y: f64, anchor: &str, text: &str) -> El {
    let [x, y] = [x, y].map(|length| (length.round() as i32).to_string());
    svg("text").attr("x", &x).attr("y", &y).attr("text-anchor", anchor).text(text)
}

fn length(text: &str) -> f64 {
    text.chars().count() as f64
}

fn value_axis(
    data: &ChartData,
    order: &[u32],
    layers: &[Layer],
    tick_count: f64,
    frame: Frame,
) -> Option<((f64, f64), Ticks)> {
    let values = |layer: &Layer| &data.series[layer.series].values;
    layers.iter().find(|layer| values(layer).iter().any(|value| !value.is_nan()))?;
    let ends = layers.iter().flat_map(|layer| order.iter().map(|&at| layer.span(data, at as usize).1));
    let zero = layers.iter().any(|layer| matches!(layer.mark, Mark::Bar | Mark::Area)).then_some(0.0);
    let (low, high) = extent(&mut ends.chain(zero))?;
    let step = round_step(high - low, tick_count);
    // The tolerance keeps shares that add up to slightly over 1 from adding a step.
    let low = (low / step + 1e-9).floor() * step;
    let high = (high / step - 1e-9).ceil() * step;
    let labels = frame.labels;
    let ticks = if frame.shows_shares {
        multiples(low, high, step).map(|share| (share, labels.share(share))).collect()
    } else {
        relabel(number_ticks(low, high, step, labels.format), labels.y)
    };
    Some(((low, high), ticks))
}

/// Returns the ends of the axis, and the pixels between the nearest two positions.
fn position_range(data: &ChartData, order: &[u32], has_bars: bool, room: f64) -> Option<((f64, f64), f64)> {
    let xs = || order.iter().map(|&at| data.xs[at as usize]);
    let (low, high) = match (&data.axis, xs().next()?, xs().next_back()?) {
        (Axis::Category(_), first, last) => (first, last),
        (Axis::Time, first, last) if first == last => (first - 3_600_000.0, last + 3_600_000.0),
        _ => extent(&mut xs())?,
    };
    let gaps = xs().zip(xs().skip(1)).map(|(x, next)| next - x).filter(|&gap| gap > 0.0);
    let spacing = gaps.reduce(f64::min).unwrap_or(if high > low { high - low } else { 1.0 });
    let has_bands = has_bars || matches!(data.axis, Axis::Category(_));
    let margin = if has_bands { spacing / 2.0 } else { (high - low) * 4.0 / room };
    let range = (low - margin, high + margin);
    Some((range, spacing / (range.1 - range.0) * room))
}

fn position_ticks(data: &ChartData, (low, high): (f64, f64), band: f64, room: f64, frame: Frame) -> Ticks {
    let Frame { labels, is_horizontal, size: (width, _), .. } = frame;
    match &data.axis {
        Axis::Category(names) if is_horizontal => category_ticks(names, LINE_HEIGHT / band, |_| width * 0.4),
        Axis::Category(names) => {
            let longest = names.iter().map(|name| length(name)).fold(0.0, f64::max);
            category_ticks(names, (longest.min(6.0) + 1.0) * CHARACTER / band, |every| every * band)
        }
        Axis::Time => relabel(time_ticks(low, high, (room / 72.0).max(3.0), labels.format), labels.x),
        Axis::Number => {
            let step = round_step(high - low, (room / 64.0).max(3.0));
            let is_whole = data.xs.iter().all(|x| !x.is_finite() || x.fract() == 0.0);
            relabel(number_ticks(low, high, if is_whole { step.max(1.0) } else { step }, labels.format), labels.x)
        }
    }
}

/// Returns as many category labels as fit, truncated as needed. A label spans `bands` positions, and `width` returns
/// its room in pixels.
fn category_ticks(names: &[String], bands: f64, width: impl Fn(f64) -> f64) -> Ticks {
    let every = bands.ceil().max(1.0);
    let fitting = ((width(every) / CHARACTER) as usize).saturating_sub(1).max(3);
    let shorten = |name: &String| match name.chars().nth(fitting) {
        Some(_) => name.chars().take(fitting - 1).chain(['…']).collect(),
        None => name.clone(),
    };
    names.iter().enumerate().step_by(every as usize).map(|(at, name)| (at as f64, shorten(name))).collect()
}
