//! Hooks that read from the server. All reads share one cache, which writes invalidate.

mod use_pages;
mod use_poll;
mod use_query;

pub use use_pages::*;
pub use use_poll::*;
pub use use_query::*;
