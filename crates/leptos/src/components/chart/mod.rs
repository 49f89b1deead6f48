//! Line, area, bar and scatter charts.

mod data;
mod drawing;
mod labels;
mod marks;
mod plot;
mod ticks;
mod view;

pub use data::{ChartData, ChartKind, ChartPoint};
pub use view::*;
