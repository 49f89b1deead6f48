//! What a chart asks of its drawing, whether that has axes or is a donut.

use super::data::ChartPoint;
use crate::components::element::El;

/// The value that the user points at, or that the keys have gone to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cursor {
    /// Counts the positions that are drawn, along the axis or round the donut.
    pub step: usize,
    /// Counts the series that are drawn.
    pub layer: usize,
    /// Whether the keys have singled out that series.
    pub is_on_layer: bool,
}

/// A chart's data, laid out for one size. A place is in pixels from the top left corner. A cursor may be from an earlier
/// figure, and so past the end of this one.
pub(super) trait Figure: Send + Sync {
    fn draw(&self, svg: El) -> El;

    /// The marks that show where the cursor is.
    fn highlight(&self, cursor: Cursor) -> Vec<El>;

    fn tooltip(&self, cursor: Cursor) -> Option<El>;

    fn nearest(&self, place: (f64, f64)) -> Option<Cursor>;

    /// `None` if the key does not move the cursor.
    fn after_key(&self, key: &str, cursor: Option<Cursor>) -> Option<Cursor>;

    fn point(&self, cursor: Cursor) -> Option<ChartPoint>;
}
