//! Data in columns, and a table that shows it.

mod cell;
mod column;
mod csv;
mod dataset;
mod filter;
mod group;
mod sort;
mod state;
mod totals;
mod view;
mod writer;

pub use cell::Cell;
pub use column::Column;
pub use dataset::Dataset;
pub use filter::FilterProblem;
pub use sort::Sort;
pub(crate) use sort::sort_keyed;
pub use state::TableState;
pub use view::*;
