//! Two versions of a text, and a choice for each change.

mod comparison;
mod layout;
mod marks;
mod view;

pub use comparison::{Choice, Comparison, Hunk};
pub use view::*;
