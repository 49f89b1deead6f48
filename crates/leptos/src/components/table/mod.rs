//! Data in columns, and a table that shows it.

mod column;
mod csv;
mod dataset;
mod filter;
mod group;
mod sort;
mod state;
mod view;

pub use column::{Cell, Column};
pub use dataset::Dataset;
pub use sort::Sort;
pub(crate) use sort::sort_keyed;
pub use state::TableState;
pub use view::*;
