//! Authentication and authorization: who the caller is, and what they may use.
//!
//! The HTTP transport runs the verifier, and has the one for OAuth.

pub(crate) mod access;
pub(crate) mod identity;
pub(crate) mod verifier;
