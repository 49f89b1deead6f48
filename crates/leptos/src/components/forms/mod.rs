//! A form and its fields. A field also works outside a form.

mod choice;
mod date;
mod field;
mod form;
mod number;
mod text;

pub use choice::*;
pub use date::*;
pub use form::{Form, FormProps};
pub use number::*;
pub use text::*;
