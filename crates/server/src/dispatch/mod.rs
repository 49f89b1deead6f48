//! The one path that every request with a handler takes: authorization, argument checks, the handler, the payload
//! budget and the audit log.

pub(crate) mod dispatcher;
pub(crate) mod runner;
pub(crate) mod stop;
