//! A data table with sorting, filtering, selection and editing, and the data types behind it.

mod body;
mod cell;
mod cells;
mod column;
mod csv;
mod dataset;
mod dataset_source;
mod editing;
mod filter;
mod first_rows;
mod footer;
mod grid;
mod group;
mod header;
mod heading;
mod keyed;
mod local_records;
mod records;
mod remount;
mod server_records;
mod shown_rows;
mod sort;
mod source;
mod state;
mod table_column;
mod texts;
mod ticked_rows;
mod totals;
mod view;
mod writer;

pub use cell::Cell;
pub use column::Column;
pub use dataset::Dataset;
pub use filter::FilterProblem;
pub(crate) use keyed::sort_keyed;
pub use records::Records;
pub use server_records::{PageRequest, use_server_records};
pub use sort::Sort;
pub use source::{TableModel, TableSource};
pub use state::TableState;
pub use table_column::{Align, TableColumn};
pub use view::*;

// How many rows, or how many texts, are handled between two pauses. Either takes a few milliseconds.
const SLICE_ROWS: usize = 1 << 14;
const SLICE_TEXTS: usize = 1 << 11;
