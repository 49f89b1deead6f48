//! The translations that come with the SDK.

mod arabic;
mod french;
mod german;
mod japanese;
mod simplified_chinese;
mod spanish;

pub use arabic::ARABIC;
pub use french::FRENCH;
pub use german::GERMAN;
pub use japanese::JAPANESE;
pub use simplified_chinese::SIMPLIFIED_CHINESE;
pub use spanish::SPANISH;
