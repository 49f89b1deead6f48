//! Data in columns, and a table that shows it.

mod body;
mod cell;
mod cells;
mod column;
mod csv;
mod dataset;
mod dataset_source;
mod filter;
mod group;
mod header;
mod heading;
mod local_records;
mod records;
mod remount;
mod server_records;
mod sort;
mod source;
mod state;
mod table_column;
mod ticked_rows;
mod totals;
mod view;
mod writer;

pub use cell::Cell;
pub use column::Column;
pub use dataset::Dataset;
pub use filter::FilterProblem;
pub use records::Records;
pub use server_records::{PageRequest, use_server_records};
pub use sort::Sort;
pub(crate) use sort::sort_keyed;
pub use source::{TableModel, TableSource};
pub use state::TableState;
pub use table_column::{Align, TableColumn};
pub use view::*;
