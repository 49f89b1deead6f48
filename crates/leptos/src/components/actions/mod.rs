//! Buttons, links and other controls that start an action.

mod button;
mod confirm;
mod download;
mod link;
mod unsent;

pub use button::{Button, ButtonProps, Variant};
pub(crate) use button::{button, icon_button, single_icon_button};
pub use confirm::*;
pub use download::*;
pub(crate) use link::link;
pub use link::{Link, LinkProps};
pub(crate) use unsent::unsent_message;
pub use unsent::{UnsentMessage, UnsentMessageProps};
