/// How a chart draws its series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChartKind {
    /// A line through the points.
    #[default]
    Line,
    /// A line, filled down to zero.
    Area,
    /// A bar from zero for each point.
    Bar,
    /// A dot for each point.
    Scatter,
    /// One bar for each position, with the series on top of each other. Values below zero are stacked downwards.
    StackedBar,
    /// Stacked bars in which each value is drawn as its percentage of the bar.
    PercentBar,
    /// Areas that are stacked on top of each other. A gap counts as zero.
    StackedArea,
    /// A ring with a slice for each value of the first series that is above zero, and their total in its middle.
    #[doc(alias = "pie")]
    Donut,
}

/// The data of a [`Chart`](crate::Chart): positions along an axis, and series with a value for each position.
///
/// The positions may be in any order. A value that is NaN or missing is a gap. A value that is infinite, or whose
/// position is NaN or infinite, is listed in a note under the chart.
///
/// ```
/// # use mcp_widget_leptos::ChartData;
/// let data = ChartData::categories(["Q1", "Q2"]).series("Sales", [3.0, 4.5]).series("Costs", [Some(2.0), None]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartData {
    pub(super) axis: Axis,
    pub(super) xs: Vec<f64>,
    pub(super) series: Vec<Series>,
    /// The values that have no place on the axes.
    pub(super) undrawn: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Series {
    pub name: String,
    /// One value for each position. NaN is a gap.
    pub values: Vec<f64>,
    /// Whether the series is drawn as a line, whatever the chart's kind.
    pub is_line: bool,
}

/// One data point of a chart, as passed to `on_point` and `tooltip_format`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChartPoint {
    /// The index of the point's series.
    pub series: usize,
    /// The index of the point's position, in the order in which the positions were given.
    pub index: usize,
    /// The position. For a category it is the index.
    pub x: f64,
    /// The value.
    pub y: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Axis {
    #[default]
    Number,
    Time,
    /// Each category's position is its index.
    Category(Vec<String>),
}

impl ChartData {
    /// Creates chart data with a numeric axis.
    pub fn numbers(positions: impl IntoIterator<Item = f64>) -> Self {
        Self { xs: positions.into_iter().collect(), ..Self::default() }
    }

    /// Creates chart data with a time axis, from milliseconds since 1970. The labels use the host's time zone.
    pub fn times(positions: impl IntoIterator<Item = f64>) -> Self {
        Self { axis: Axis::Time, ..Self::numbers(positions) }
    }

    /// Creates chart data with named categories, evenly spaced in the given order.
    pub fn categories(names: impl IntoIterator<Item: Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        Self { xs: (0..names.len()).map(|at| at as f64).collect(), axis: Axis::Category(names), ..Self::default() }
    }

    /// Adds a series of `f64` or `Option<f64>` values, one for each position.
    pub fn series(mut self, name: impl Into<String>, values: impl IntoIterator<Item: Into<Option<f64>>>) -> Self {
        self.add_series(name.into(), values.into_iter().map(|value| value.into().unwrap_or(f64::NAN)).collect());
        self
    }

    /// Adds a series that is drawn as a line over the others, on the same axis, and is not stacked.
    ///
    /// Over a [`PercentBar`](ChartKind::PercentBar), its values are fractions from 0 to 1.
    pub fn line(self, name: impl Into<String>, values: impl IntoIterator<Item: Into<Option<f64>>>) -> Self {
        let mut data = self.series(name, values);
        data.series.iter_mut().rev().take(1).for_each(|series| series.is_line = true);
        data
    }

    fn add_series(&mut self, name: String, mut values: Vec<f64>) {
        for (at, value) in values.iter_mut().enumerate() {
            let has_place = value.is_finite() && self.xs.get(at).is_some_and(|x| x.is_finite());
            if !has_place && !value.is_nan() {
                self.undrawn.push(std::mem::replace(value, f64::NAN));
            }
        }
        values.resize(self.xs.len(), f64::NAN);
        self.series.push(Series { name, values, is_line: false });
    }

    /// Returns `None` at a gap.
    pub(super) fn point(&self, series: usize, index: usize) -> Option<ChartPoint> {
        let y = self.series[series].values[index];
        (!y.is_nan()).then(|| ChartPoint { series, index, x: self.xs[index], y })
    }

    /// Returns the indices of the usable positions, from left to right.
    pub(super) fn order(&self) -> Vec<u32> {
        let mut keyed: Vec<_> = self.xs.iter().copied().zip(0..).filter(|(x, _)| x.is_finite()).collect();
        crate::components::table::sort_keyed(&mut keyed);
        keyed.into_iter().map(|(_, index)| index).collect()
    }
}
