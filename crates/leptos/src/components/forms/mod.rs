//! A form and its fields. A field also works outside a form.

mod chips;
mod choice;
mod date;
mod field;
mod file;
mod form;
mod keeping;
mod money;
mod notation;
mod number;
mod pending;
mod radio;
mod tags;
mod text;

pub use choice::*;
pub use date::*;
pub(crate) use field::COMMIT;
pub use file::*;
pub use form::{Form, FormProps};
pub use money::*;
pub use number::*;
pub use radio::*;
pub use tags::*;
pub use text::*;
