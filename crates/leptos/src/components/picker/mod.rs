//! A searchable list to choose from.

mod indexer;
mod item;
mod matcher;
mod row;
mod search;
mod source;
mod view;

pub use item::{ItemText, ItemView};
pub use search::{Search, use_search};
pub use view::{Picker, PickerProps};
