//! Authentication and authorization: who the caller is, and what they may use.
//!
//! The HTTP transport runs the verifier, and also contains the OAuth verifier.

pub(crate) mod access;
pub(crate) mod identity;
pub(crate) mod verifier;
