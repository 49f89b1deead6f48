//! Where a chart's axes and points go, at one size.

use super::data::Axis;
use super::labels::{Labels, relabel};
use super::ticks::{extent, number_ticks, round_step, time_ticks};
use super::{ChartData, ChartKind};

/// A generous width of one character of a label.
pub(super) const CHARACTER: f64 = 7.0;
const MAX_BAR_WIDTH: f64 = 48.0;

#[derive(Clone, Copy, PartialEq)]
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

#[derive(Clone, PartialEq)]
pub(super) struct Plot {
    pub x: Scale,
    pub y: Scale,
    pub x_ticks: Vec<(f64, String)>,
    pub y_ticks: Vec<(f64, String)>,
    pub bar_width: f64,
}

impl Plot {
    /// How far a series is drawn from its position. Bars stand side by side.
    pub fn shift(&self, data: &ChartData, kind: ChartKind, series: usize) -> f64 {
        let from_middle = series as f64 - (data.series.len() - 1) as f64 / 2.0;
        if kind == ChartKind::Bar { from_middle * self.bar_width } else { 0.0 }
    }

    /// `None` if there is nothing to draw.
    pub fn new(data: &ChartData, order: &[u32], kind: ChartKind, size: (f64, f64), labels: Labels) -> Option<Self> {
        let ((width, height), format) = (size, labels.format);
        let values = || data.series.iter().flat_map(|(_, values)| order.iter().map(|&at| values[at as usize]));
        values().find(|value| !value.is_nan())?;
        let zero = matches!(kind, ChartKind::Bar | ChartKind::Area).then_some(0.0);
        let (low, high) = extent(&mut values().chain(zero))?;
        let step = round_step(high - low, (height / 44.0).max(2.0));
        let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
        let y_ticks = relabel(number_ticks(low, high, step, format), labels.y);
        let y = Scale { values: (low, high), pixels: (height - 24.0, 8.0) };
        let left = 12.0 + CHARACTER * y_ticks.iter().map(|(_, label)| label.chars().count()).max()? as f64;
        let room = (width - 4.0 - left).max(1.0);

        let xs = || order.iter().map(|&at| data.xs[at as usize]);
        let (mut low, mut high) = match (&data.axis, xs().next()?, xs().next_back()?) {
            (Axis::Category(_), first, last) => (first, last),
            (Axis::Time, first, last) if first == last => (first - 3_600_000.0, last + 3_600_000.0),
            _ => extent(&mut xs())?,
        };
        let gaps = xs().zip(xs().skip(1)).map(|(x, next)| next - x).filter(|&gap| gap > 0.0);
        let spacing = gaps.reduce(f64::min).unwrap_or(if high > low { high - low } else { 1.0 });
        let has_bands = kind == ChartKind::Bar || matches!(data.axis, Axis::Category(_));
        let margin = if has_bands { spacing / 2.0 } else { (high - low) * 4.0 / room };
        (low, high) = (low - margin, high + margin);
        let band = spacing / (high - low) * room;

        let x_ticks = match &data.axis {
            Axis::Category(names) => category_ticks(names, band),
            Axis::Time => relabel(time_ticks(low, high, (room / 72.0).max(3.0), format), labels.x),
            Axis::Number => {
                let step = round_step(high - low, (room / 64.0).max(3.0));
                let step = if xs().all(|x| x.fract() == 0.0) { step.max(1.0) } else { step };
                relabel(number_ticks(low, high, step, format), labels.x)
            }
        };
        let bar_width = (band * 0.75 / data.series.len() as f64).clamp(1.0, MAX_BAR_WIDTH);
        Some(Self { x: Scale { values: (low, high), pixels: (left, left + room) }, y, x_ticks, y_ticks, bar_width })
    }
}

/// As many names as fit, and each as much of it as fits.
fn category_ticks(names: &[String], band: f64) -> Vec<(f64, String)> {
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let every = ((longest.min(6) + 1) as f64 * CHARACTER / band).ceil().max(1.0);
    let fitting = ((every * band / CHARACTER) as usize).saturating_sub(1).max(3);
    let shorten = |name: &String| match name.chars().nth(fitting) {
        Some(_) => name.chars().take(fitting - 1).chain(['…']).collect(),
        None => name.clone(),
    };
    names.iter().enumerate().step_by(every as usize).map(|(at, name)| (at as f64, shorten(name))).collect()
}
