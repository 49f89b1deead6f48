//! The elements of a chart.

use super::labels::Labels;
use super::marks::{self, command};
use super::plot::{CHARACTER, Plot};
use super::{ChartData, ChartKind};
use crate::components::parts::*;

const COLOURS: usize = 6;

pub(super) fn coloured(element: El, series: usize) -> El {
    element.attr("data-series", &(series % COLOURS).to_string())
}

fn path(class: &str, commands: &str) -> El {
    svg("path").class(class).attr("d", commands)
}

pub(super) fn axes(drawing: El, plot: &Plot) -> El {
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

pub(super) fn series(data: &ChartData, order: &[u32], plot: &Plot, kind: ChartKind) -> Vec<El> {
    let zero = plot.y.place(0.0);
    let draw = |(index, (_, values)): (usize, &(String, Vec<f64>))| {
        let shift = plot.shift(data, kind, index);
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

pub(super) fn cursor(data: &ChartData, plot: &Plot, kind: ChartKind, at: usize) -> Vec<El> {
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

pub(super) fn tooltip(data: &ChartData, plot: &Plot, at: usize, labels: Labels) -> El {
    let (x, right) = (plot.x.place(data.xs[at]), plot.x.pixels.1);
    let (side, offset) = if x < right / 2.0 { ("left", x + 12.0) } else { ("right", right - x + 16.0) };
    let lines = data.series.iter().enumerate().map(|(index, (name, _))| {
        let value = el("b").text(&labels.value(data.point(index, at)));
        coloured(el("div"), index).child(el("bdi").text(name)).text(" ").child(value)
    });
    let title = el("b").text(&labels.position(data, at));
    div("mw-tooltip").attr("style", &format!("{side}:{}px", offset as i32)).child(title).children(lines)
}
