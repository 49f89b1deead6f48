//! Layout and status components, and the view of the tool's result.

mod alert;
mod badge;
mod card;
mod error_alert;
mod page_notice;
mod progress;
mod skeleton;
mod stack;
mod stat;
mod tabs;
mod tone;
mod tool_view;
mod toolbar;

pub(crate) use alert::alert;
pub use alert::{Alert, AlertProps};
pub use badge::*;
pub use card::*;
pub use error_alert::*;
pub(crate) use page_notice::show_page_notice;
pub use progress::*;
pub use skeleton::{Skeleton, SkeletonProps};
pub use stack::*;
pub use stat::*;
pub use tabs::*;
pub use tone::*;
pub use tool_view::*;
pub use toolbar::*;
