//! Line, area, bar and scatter charts.

mod data;
mod marks;
mod plot;
mod ticks;
mod view;

pub use data::{ChartData, ChartKind};
pub use view::*;
