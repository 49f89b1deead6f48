//! The interface between a chart and its drawing, which is either a plot with axes or a donut.

use super::data::ChartPoint;
use crate::components::element::El;

/// The data point that the pointer or the keyboard has selected.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cursor {
    /// The index among the drawn positions, along the axis or around the donut.
    pub step: usize,
    /// The index among the drawn series.
    pub layer: usize,
    /// Whether the keyboard has selected that one series.
    pub is_on_layer: bool,
}

/// A chart's data, laid out for one size. Coordinates are pixels from the top left corner. A cursor may come from an
/// earlier figure, and so be out of range.
pub(super) trait Figure: Send + Sync {
    fn draw(&self, svg: El) -> El;

    /// Returns the marks that show where the cursor is.
    fn highlight(&self, cursor: Cursor) -> Vec<El>;

    fn tooltip(&self, cursor: Cursor) -> Option<El>;

    fn nearest(&self, place: (f64, f64)) -> Option<Cursor>;

    /// Returns the cursor after a key press, or `None` if the key does not move it.
    fn after_key(&self, key: &str, cursor: Option<Cursor>) -> Option<Cursor>;

    fn point(&self, cursor: Cursor) -> Option<ChartPoint>;
}
