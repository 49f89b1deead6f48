//! Dialogs, menus and toasts.

mod dialog;
mod menu;
mod modal;
mod toast;

pub use dialog::*;
pub use menu::*;
pub use toast::*;
