//! Data in columns, and a table that shows it.

mod column;
mod csv;
mod dataset;
mod filter;
mod state;
mod view;

pub use column::{Cell, Column};
pub(crate) use dataset::sort_keyed;
pub use dataset::{Dataset, Sort};
pub use state::TableState;
pub use view::*;
