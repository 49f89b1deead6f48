//! Reads any range of a large file, whether it is on the server or on the user's device.

mod blocks;
mod error;
mod handle;
mod remote;
mod stream;

pub use error::ReadError;
pub use handle::FileReader;
