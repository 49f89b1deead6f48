//! What comes and goes over the rest of the view.

mod dialog;
mod menu;
mod modal;
mod toast;

pub use dialog::*;
pub use menu::*;
pub use toast::*;
