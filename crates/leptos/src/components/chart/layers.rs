//! Decides which series are drawn, with which mark, and how they are stacked.

use super::data::{ChartData, ChartKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Line,
    Area,
    Bar,
    Dot,
}

/// One series that the legend has not turned off.
pub(super) struct Layer {
    pub series: usize,
    pub mark: Mark,
    /// The offset from the position, in bar widths.
    pub shift: f64,
    /// The start and end of each value, if the series is stacked.
    stacked: Option<Vec<(f64, f64)>>,
}

impl Layer {
    /// Where a value starts and ends on the axis. At a gap the end is NaN, except in a stacked area.
    pub fn span(&self, data: &ChartData, at: usize) -> (f64, f64) {
        self.stacked.as_ref().map_or((0.0, data.series[self.series].values[at]), |spans| spans[at])
    }

    pub fn is_stacked(&self) -> bool {
        self.stacked.is_some()
    }
}

/// Returns the layers in drawing order. Lines come last, so that they are drawn over bars.
pub(super) fn layers(data: &ChartData, kind: ChartKind, hidden: &[usize]) -> Vec<Layer> {
    let mark = match kind {
        ChartKind::Line => Mark::Line,
        ChartKind::Area | ChartKind::StackedArea => Mark::Area,
        ChartKind::Scatter => Mark::Dot,
        _ => Mark::Bar,
    };
    let shown = (0..data.series.len()).filter(|series| !hidden.contains(series));
    let (lines, main): (Vec<_>, Vec<_>) = shown.partition(|&series| data.series[series].is_line);
    let middle = (main.len() as f64 - 1.0) / 2.0;
    let layer = |(place, series): (usize, usize)| {
        let shift = if kind == ChartKind::Bar { place as f64 - middle } else { 0.0 };
        Layer { series, mark, shift, stacked: None }
    };
    let mut layers: Vec<_> = main.into_iter().enumerate().map(layer).collect();
    if matches!(kind, ChartKind::StackedBar | ChartKind::PercentBar | ChartKind::StackedArea) {
        stack(&mut layers, data, kind == ChartKind::PercentBar);
    }
    layers.extend(lines.into_iter().map(|series| Layer { series, mark: Mark::Line, shift: 0.0, stacked: None }));
    layers
}

/// Values below zero are stacked downwards, so that none hides another. A share is of the sum of the magnitudes.
fn stack(layers: &mut [Layer], data: &ChartData, as_shares: bool) {
    let magnitude = |at: usize| -> f64 {
        layers.iter().map(|layer| data.series[layer.series].values[at].abs()).filter(|value| !value.is_nan()).sum()
    };
    let whole = |at| if as_shares { magnitude(at).max(f64::MIN_POSITIVE) } else { 1.0 };
    let wholes: Vec<_> = (0..data.xs.len()).map(whole).collect();
    let mut ends = vec![[0.0; 2]; data.xs.len()];
    for layer in layers {
        let values = &data.series[layer.series].values;
        let is_mostly_negative = values.iter().filter(|value| !value.is_nan()).sum::<f64>() < 0.0;
        let span = |(at, &value): (usize, &f64)| {
            // At a zero or a gap, a mostly negative area stays below the axis.
            let is_negative = value < 0.0 || (is_mostly_negative && (value == 0.0 || value.is_nan()));
            let end: &mut f64 = &mut ends[at][usize::from(is_negative)];
            let start = *end;
            if value.is_nan() {
                return (start, if layer.mark == Mark::Area { start } else { value });
            }
            *end += value / wholes[at];
            (start, *end)
        };
        layer.stacked = Some(values.iter().enumerate().map(span).collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(kind: ChartKind, hidden: &[usize]) -> Vec<(usize, (f64, f64))> {
        let data = ChartData::categories(["x"]).line("l", [9.0]);
        let data = [1.0, -2.0, 5.0].into_iter().fold(data, |data, value| data.series("s", [value]));
        layers(&data, kind, hidden).iter().map(|layer| (layer.series, layer.span(&data, 0))).collect()
    }

    #[test]
    fn values_stack_away_from_zero_and_a_line_stays_out_of_the_stack() {
        let line = (0, (0.0, 9.0));
        assert_eq!(spans(ChartKind::StackedBar, &[]), [(1, (0.0, 1.0)), (2, (0.0, -2.0)), (3, (1.0, 6.0)), line]);
        assert_eq!(spans(ChartKind::StackedBar, &[1, 0]), [(2, (0.0, -2.0)), (3, (0.0, 5.0))]);
        assert_eq!(spans(ChartKind::PercentBar, &[0]), [(1, (0.0, 0.125)), (2, (0.0, -0.25)), (3, (0.125, 0.75))]);
    }
}
