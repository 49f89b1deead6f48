//! Line, area, bar, scatter and donut charts.

mod axes;
mod data;
mod donut;
mod drawing;
mod figure;
mod labels;
mod layers;
mod legend;
mod marks;
mod plot;
mod summary;
mod ticks;
mod view;

pub use data::{ChartData, ChartKind, ChartPoint};
pub use view::*;
