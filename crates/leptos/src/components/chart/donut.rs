//! Draws a donut chart.

use std::f64::consts::TAU;
use std::sync::Arc;

use js_sys::Math;

use super::axes::label;
use super::data::{ChartData, ChartPoint};
use super::drawing::{coloured, filled, path, tooltip_box, tooltip_line};
use super::figure::{Cursor, Figure};
use super::labels::Labels;
use super::marks::command;
use crate::components::parts::*;
use crate::components::rows::step;

/// The radius of the hole, as a share of the ring's.
const HOLE: f64 = 0.64;
/// With this many straight pieces, the ring looks round.
const PIECES: f64 = 180.0;

pub(super) struct Donut {
    data: Arc<ChartData>,
    slices: Vec<Slice>,
    total: f64,
    size: (f64, f64),
    labels: Labels,
}

struct Slice {
    /// The index of the slice's position in the data.
    at: usize,
    /// The start angle in turns, clockwise from the top.
    start: f64,
    end: f64,
}

impl Donut {
    /// Returns `None` if no value of the first series is above zero.
    pub fn new(data: Arc<ChartData>, hidden: &[usize], size: (f64, f64), labels: Labels) -> Option<Self> {
        let values = data.series.first()?.values.iter().copied().enumerate();
        let shown: Vec<_> = values.filter(|(at, value)| *value > 0.0 && !hidden.contains(at)).collect();
        let total: f64 = shown.iter().map(|(_, value)| value).sum();
        let mut end = 0.0;
        let slice = |(at, value): (usize, f64)| {
            let start = end;
            end += value / total;
            Slice { at, start, end }
        };
        let slices: Vec<_> = shown.into_iter().map(slice).collect();
        (!slices.is_empty()).then_some(Self { data, slices, total, size, labels })
    }

    fn radius(&self) -> f64 {
        (self.size.0.min(self.size.1) / 2.0 - 4.0).max(1.0)
    }

    fn place(&self, turn: f64, radius: f64) -> [f64; 2] {
        [self.size.0 / 2.0 + radius * Math::sin(turn * TAU), self.size.1 / 2.0 - radius * Math::cos(turn * TAU)]
    }

    fn outline(&self, &Slice { start, end, .. }: &Slice) -> String {
        let count = ((end - start) * PIECES).ceil().max(1.0) as u32;
        let turns = (0..=count).map(|piece| start + (end - start) * f64::from(piece) / f64::from(count));
        let outer = turns.clone().map(|turn| self.place(turn, self.radius()));
        let inner = turns.rev().map(|turn| self.place(turn, self.radius() * HOLE));
        let mut outline = String::new();
        for (index, corner) in outer.chain(inner).enumerate() {
            command(&mut outline, if index == 0 { 'M' } else { 'L' }, &corner);
        }
        outline + "z"
    }
}

impl Figure for Donut {
    fn draw(&self, drawing: El) -> El {
        let slice =
            |slice: &Slice| coloured(svg("g"), slice.at).children(filled("mw-slice", &self.outline(slice), slice.at));
        let [x, y] = self.place(0.0, 0.0);
        drawing
            .children(self.slices.iter().map(slice))
            .child(label(x, y - 6.0, "middle", &self.labels.total.get()))
            .child(label(x, y + 12.0, "middle", &self.labels.amount(self.total)).class("mw-donut-total"))
    }

    fn highlight(&self, cursor: Cursor) -> Vec<El> {
        Vec::from_iter(self.slices.get(cursor.step).map(|slice| path("mw-outline", &self.outline(slice))))
    }

    fn tooltip(&self, cursor: Cursor) -> Option<El> {
        let &Slice { at, start, end } = self.slices.get(cursor.step)?;
        let value = format!("{} ({})", self.labels.value(self.data.point(0, at)), self.labels.share(end - start));
        let line = coloured(tooltip_line(&self.data.series[0].name, &value), at);
        let [x, _] = self.place((start + end) / 2.0, self.radius() * HOLE / 2.0);
        Some(tooltip_box(&self.labels.position(&self.data, at), x, self.size.0).child(line))
    }

    fn nearest(&self, (x, y): (f64, f64)) -> Option<Cursor> {
        let right = x - self.size.0 / 2.0;
        let up = self.size.1 / 2.0 - y;
        let distance = Math::hypot(right, up) / self.radius();
        let turn = Math::atan2(-right, -up) / TAU + 0.5;
        let step = self.slices.partition_point(|slice| slice.end < turn).min(self.slices.len() - 1);
        (HOLE - 0.1..1.1).contains(&distance).then_some(Cursor { step, ..Cursor::default() })
    }

    fn after_key(&self, key: &str, cursor: Option<Cursor>) -> Option<Cursor> {
        let key = key.replace("Right", "Down").replace("Left", "Up");
        let count = self.slices.len();
        let step = step(&key, cursor.map(|cursor| cursor.step), count, count.div_ceil(10))?;
        Some(Cursor { step, ..Cursor::default() })
    }

    fn point(&self, cursor: Cursor) -> Option<ChartPoint> {
        self.data.point(0, self.slices.get(cursor.step)?.at)
    }
}
