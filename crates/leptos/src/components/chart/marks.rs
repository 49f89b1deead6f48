//! SVG paths for a series, whose size depends on the pixels and not on the number of points.

use std::fmt::Write;

/// Points in pixels, from left to right. A `y` of NaN is a gap.
pub(super) type Points<'a> = &'a mut dyn Iterator<Item = (f64, f64)>;

/// Appends a path command. It writes integer tenths of a pixel, because formatting floats takes far more code.
pub(super) fn command(path: &mut String, letter: char, numbers: &[f64]) {
    path.push(letter);
    for number in numbers {
        let _ = write!(path, " {}e-1", (number * 10.0).round() as i32);
    }
}

/// The points in one pixel column, reduced to four values.
struct Sample {
    x: f64,
    /// The first, the highest, the lowest and the last, which together draw the same pixels as all of them.
    ys: [f64; 4],
    follows_gap: bool,
}

fn downsample(points: Points<'_>) -> Vec<Sample> {
    let mut samples = Vec::<Sample>::new();
    let mut follows_gap = true;
    for (x, y) in points {
        if y.is_nan() {
            follows_gap = true;
            continue;
        }
        match samples.last_mut().filter(|last| last.x.floor() == x.floor()) {
            Some(Sample { ys, .. }) => *ys = [ys[0], ys[1].min(y), ys[2].max(y), y],
            None => samples.push(Sample { x, ys: [y; 4], follows_gap }),
        }
        follows_gap = false;
    }
    samples
}

/// The line, the area between it and `zero`, and dots for the points that have no neighbour to be joined to.
pub(super) fn line(points: Points<'_>, zero: f64) -> [String; 3] {
    let [mut line, mut area, mut dots] = [const { String::new() }; 3];
    for run in downsample(points).chunk_by(|_, next| !next.follows_gap) {
        let first = &run[0];
        let last = &run[run.len() - 1];
        let mut rest = String::new();
        for Sample { x, ys, .. } in run {
            ys.chunk_by(|a, b| a == b).for_each(|same| command(&mut rest, 'L', &[*x, same[0]]));
        }
        command(&mut line, 'M', &[first.x, first.ys[0]]);
        line += &rest;
        command(&mut area, 'M', &[first.x, zero]);
        area += &rest;
        command(&mut area, 'V', &[zero]);
        if run.len() == 1 {
            dot(&mut dots, last.x, last.ys[3]);
        }
    }
    [line, area, dots]
}

/// Returns the area between two lines that have no gaps.
pub(super) fn band(upper: Points<'_>, lower: Points<'_>) -> String {
    let corners = |sample: Sample| sample.ys.map(|y| [sample.x, y]);
    let mut corners: Vec<_> = downsample(upper)
        .into_iter()
        .flat_map(corners)
        .chain(downsample(lower).into_iter().flat_map(corners).rev())
        .collect();
    corners.dedup();
    let mut path = String::new();
    for (index, corner) in corners.iter().enumerate() {
        command(&mut path, if index == 0 { 'M' } else { 'L' }, corner);
    }
    path + "z"
}

/// Each bar is given as its middle, and the two `y` at which it starts and ends.
pub(super) fn bars(bars: &mut dyn Iterator<Item = (f64, f64, f64)>, width: f64) -> String {
    let mut path = String::new();
    let mut ends = bars.filter(|(.., end)| !end.is_nan()).flat_map(|(x, start, end)| [(x, start), (x, end)]);
    for Sample { x, ys: [_, top, bottom, _], .. } in downsample(&mut ends) {
        command(&mut path, 'M', &[x - width / 2.0, top]);
        command(&mut path, 'h', &[width]);
        command(&mut path, 'V', &[bottom]);
        command(&mut path, 'h', &[-width]);
    }
    path
}

/// Draws at most one dot in each 3-pixel square.
pub(super) fn dots(points: Points<'_>, height: f64) -> String {
    const CELL: f64 = 3.0;
    let mut path = String::new();
    let mut column_of_last_dot = vec![f64::NAN; (height / CELL) as usize + 1];
    for (x, y) in points.filter(|(_, y)| !y.is_nan()) {
        let column = (x / CELL).floor();
        if let Some(last) = column_of_last_dot.get_mut((y / CELL) as usize).filter(|last| **last != column) {
            *last = column;
            dot(&mut path, x, y);
        }
    }
    path
}

/// A line of no length, whose round caps make a dot.
pub(super) fn dot(path: &mut String, x: f64, y: f64) {
    command(path, 'M', &[x, y]);
    path.push_str("h0");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_points_draw_a_short_path_that_keeps_a_spike() {
        let points = || {
            (0..1_000_000).map(|at| (f64::from(at) / 2000.0, if at == 777_777 { 1.0 } else { f64::from(50 + at % 7) }))
        };
        let [path, ..] = line(&mut points(), 100.0);
        assert!(path.matches('L').count() <= 2000 && path.contains(" 10e-1L"));
        assert!(dots(&mut points(), 100.0).matches('M').count() < 600);
        assert_eq!(bars(&mut points().map(|(x, y)| (x, 100.0, y)), 1.0).matches('M').count(), 500);
    }

    #[test]
    fn a_gap_breaks_the_line_and_a_lone_point_is_a_dot() {
        let [path, _, dots] = line(&mut [(0.0, 1.0), (5.0, 2.0), (10.0, f64::NAN), (15.0, 3.0)].into_iter(), 9.0);
        assert_eq!((path.matches('M').count(), &*dots), (2, "M 150e-1 30e-1h0"));
    }
}
