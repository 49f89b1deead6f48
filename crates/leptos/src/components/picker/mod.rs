//! A searchable list to choose from.

mod matcher;
mod search;
mod source;
mod view;

pub use search::{Search, use_search};
pub use view::{ItemText, Picker, PickerProps};
