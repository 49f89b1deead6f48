//! What an author registers with the server, and what their handlers return.

pub(crate) mod audience;
pub(crate) mod completion;
pub(crate) mod function;
pub(crate) mod prompt;
pub(crate) mod reply;
pub(crate) mod resource;
pub(crate) mod tool_error;
pub(crate) mod widget;
