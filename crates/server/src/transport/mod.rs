//! How requests arrive: over streamable HTTP or stdio. Both hand them to rmcp, which calls `service`.

pub(crate) mod http;
pub(crate) mod id_finder;
pub(crate) mod service;
pub(crate) mod stdio;
