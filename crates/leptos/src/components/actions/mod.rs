//! What the user acts with.

mod button;

pub(crate) use button::icon_button;
pub use button::{Button, ButtonProps, Variant};
