//! A chart that has axes.

use std::sync::Arc;

use super::axes::{Axes, Frame};
use super::data::{ChartData, ChartPoint};
use super::drawing::{coloured, filled, path, tooltip_box, tooltip_line};
use super::figure::{Cursor, Figure};
use super::layers::{Layer, Mark};
use super::marks::{self, command};
use crate::components::parts::*;
use crate::components::rows::step;

/// With more series than this, a tooltip has only the one under the cursor.
const MAX_TOOLTIP_LINES: usize = 6;

pub(super) struct Plot {
    pub data: Arc<ChartData>,
    /// The indices of the positions, along the axis.
    pub order: Arc<Vec<u32>>,
    pub layers: Arc<Vec<Layer>>,
    pub axes: Axes,
    pub frame: Frame,
}

impl Plot {
    fn x_of(&self, layer: &Layer, at: usize) -> f64 {
        self.axes.x.place(self.data.xs[at]) + layer.shift * self.axes.bar_width
    }

    fn index(&self, cursor: Cursor) -> Option<usize> {
        self.order.get(cursor.step).map(|&at| at as usize)
    }

    /// Returns a value's position along the axis, and the pixels at which its mark starts and ends.
    fn extent(&self, layer: &Layer, at: usize) -> (f64, f64, f64) {
        let (start, end) = layer.span(&self.data, at);
        (self.x_of(layer, at), self.axes.y.place(start), self.axes.y.place(end))
    }

    fn bar_width(&self) -> f64 {
        (self.axes.bar_width - 1.0).max(1.0)
    }

    fn draw_layer(&self, layer: &Layer) -> El {
        let extents = || self.order.iter().map(|&at| self.extent(layer, at as usize));
        let ends = &mut extents().map(|(x, _, end)| (x, end));
        let group = coloured(svg("g"), layer.series);
        match layer.mark {
            Mark::Bar => {
                group.children(filled("mw-bars", &marks::bars(&mut extents(), self.bar_width()), layer.series))
            }
            Mark::Dot => {
                let class = if self.order.len() > 1000 { "mw-dots mw-dense" } else { "mw-dots" };
                group.child(path(class, &marks::dots(ends, self.axes.y.pixels.0.max(self.axes.y.pixels.1))))
            }
            Mark::Area if layer.is_stacked() && self.order.len() > 1 => {
                let band = marks::band(ends, &mut extents().map(|(x, start, _)| (x, start)));
                group.children(filled("mw-band", &band, layer.series))
            }
            Mark::Line | Mark::Area => {
                let [line, area, dots] = marks::line(ends, self.axes.y.place(0.0));
                let area = (layer.mark == Mark::Area && !layer.is_stacked()).then(|| path("mw-area", &area));
                // Without a casing, a line would vanish over a bar of a similar colour.
                let is_over_bars = self.data.series[layer.series].is_line;
                let casing = is_over_bars.then(|| path("mw-casing", &line));
                group.children(area).children(casing).child(path("mw-line", &line)).child(path("mw-dots", &dots))
            }
        }
    }

    fn describe(&self, layer: &Layer, at: usize) -> String {
        let labels = self.frame.labels;
        let point = self.data.point(layer.series, at);
        let (start, end) = layer.span(&self.data, at);
        match point {
            Some(point) if self.frame.shows_shares && !layer.is_stacked() => labels.share(point.y),
            Some(_) if self.frame.shows_shares => format!("{} ({})", labels.value(point), labels.share(end - start)),
            _ => labels.value(point),
        }
    }

    /// Returns the distance from a value's mark to a point in axis coordinates, or NaN at a gap.
    fn distance(&self, layer: &Layer, at: usize, (x, y): (f64, f64)) -> f64 {
        let (middle, start, end) = self.extent(layer, at);
        let outside = (start.min(end) - y).max(y - start.max(end)).max(0.0);
        match layer.mark {
            _ if self.data.point(layer.series, at).is_none() => f64::NAN,
            _ if layer.is_stacked() => outside,
            Mark::Bar => (middle - x).abs(),
            // A line over bars wins where the pointer is on it.
            _ => (end - y).abs() - 6.0,
        }
    }

    /// Returns the first series that has a value at a position.
    fn first_layer(&self, step: usize) -> usize {
        let has_value = |layer: &Layer| self.data.point(layer.series, self.order[step] as usize).is_some();
        self.layers.iter().position(has_value).unwrap_or_default()
    }
}

fn least(distances: impl Iterator<Item = (usize, f64)>) -> Option<(usize, f64)> {
    distances.filter(|(_, distance)| !distance.is_nan()).reduce(|best, next| if next.1 < best.1 { next } else { best })
}

impl Figure for Plot {
    fn draw(&self, svg: El) -> El {
        self.axes.draw(svg).child(self.axes.group().children(self.layers.iter().map(|layer| self.draw_layer(layer))))
    }

    fn highlight(&self, cursor: Cursor) -> Vec<El> {
        let Some(at) = self.index(cursor) else { return Vec::new() };
        let mut rule = String::new();
        command(&mut rule, 'M', &[self.axes.x.place(self.data.xs[at]), self.axes.y.pixels.1]);
        command(&mut rule, 'V', &[self.axes.y.pixels.0]);
        let mark = |(index, layer): (usize, &Layer)| {
            self.data.point(layer.series, at)?;
            let extent @ (x, _, end) = self.extent(layer, at);
            if layer.mark == Mark::Bar {
                let outline = || marks::bars(&mut std::iter::once(extent), self.bar_width()) + "z";
                return (index == cursor.layer && self.layers.len() > 1).then(|| path("mw-outline", &outline()));
            }
            let mut dot = String::new();
            marks::dot(&mut dot, x, end);
            (index == cursor.layer || !cursor.is_on_layer)
                .then(|| coloured(path("mw-dots mw-active", &dot), layer.series))
        };
        vec![self.axes.group().child(path("mw-rule", &rule)).children(self.layers.iter().enumerate().filter_map(mark))]
    }

    fn tooltip(&self, cursor: Cursor) -> Option<El> {
        let at = self.index(cursor)?;
        let Frame { size: (width, _), labels, .. } = self.frame;
        let lists_all = !cursor.is_on_layer && self.layers.len() <= MAX_TOOLTIP_LINES;
        let listed = self.layers.iter().enumerate().filter(|(index, _)| lists_all || *index == cursor.layer);
        let lines = listed.map(|(_, layer)| {
            coloured(tooltip_line(&self.data.series[layer.series].name, &self.describe(layer, at)), layer.series)
        });
        let stacked = || self.layers.iter().filter(|layer| layer.is_stacked());
        let total = (stacked().count() > 1).then(|| {
            let sum = stacked().filter_map(|layer| self.data.point(layer.series, at)).map(|point| point.y).sum();
            tooltip_line(&labels.total.get(), &labels.amount(sum))
        });
        let x = match self.layers.get(cursor.layer).filter(|_| self.axes.is_horizontal) {
            Some(layer) => self.extent(layer, at).2.max(self.axes.y.pixels.0),
            None => self.axes.x.place(self.data.xs[at]),
        };
        Some(tooltip_box(&labels.position(&self.data, at), x, width).children(lines).children(total))
    }

    fn nearest(&self, (right, down): (f64, f64)) -> Option<Cursor> {
        let place @ (x, _) = if self.axes.is_horizontal { (down, right) } else { (right, down) };
        let nearest_layer = |step: usize| {
            least(self.layers.iter().map(|layer| self.distance(layer, self.order[step] as usize, place)).enumerate())
        };
        let is_scatter = self.layers.iter().any(|layer| layer.mark == Mark::Dot);
        let reach = if is_scatter { 24.0 } else { 0.0 };
        let along = |at: u32| self.axes.x.place(self.data.xs[at as usize]) - x;
        let first = self.order.partition_point(|&at| along(at) < -reach).saturating_sub(1);
        let end = self.order.len().min(self.order.partition_point(|&at| along(at) <= reach) + 1);
        let distance = |step: usize| {
            let across = if is_scatter { nearest_layer(step).map_or(f64::MAX, |(_, distance)| distance) } else { 0.0 };
            (step, along(self.order[step]).abs() + across)
        };
        let (step, _) = least((first..end).map(distance))?;
        Some(Cursor { step, layer: nearest_layer(step).map_or(0, |(layer, _)| layer), is_on_layer: false })
    }

    /// The arrows along the axis move between positions, and the other two between series.
    fn after_key(&self, key: &str, cursor: Option<Cursor>) -> Option<Cursor> {
        let [next_layer, last_layer] =
            if self.axes.is_horizontal { ["ArrowRight", "ArrowLeft"] } else { ["ArrowUp", "ArrowDown"] };
        let count = self.order.len();
        let layer_count = self.layers.len();
        if let Some(cursor) = cursor.filter(|_| layer_count > 1 && (key == next_layer || key == last_layer)) {
            let turn = if key == next_layer { usize::from(cursor.is_on_layer) } else { layer_count - 1 };
            return Some(Cursor { layer: (cursor.layer + turn) % layer_count, is_on_layer: true, ..cursor });
        }
        let key = key.replace("Right", "Down").replace("Left", "Up");
        let step = step(&key, cursor.map(|cursor| cursor.step), count, count.div_ceil(10))?;
        let on_layer = cursor.filter(|cursor| cursor.is_on_layer).map(|cursor| Cursor { step, ..cursor });
        Some(on_layer.unwrap_or_else(|| Cursor { step, layer: self.first_layer(step), is_on_layer: false }))
    }

    fn point(&self, cursor: Cursor) -> Option<ChartPoint> {
        self.data.point(self.layers.get(cursor.layer)?.series, self.index(cursor)?)
    }
}
