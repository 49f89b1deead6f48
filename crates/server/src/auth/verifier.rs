use std::fmt;

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use futures_util::future::BoxFuture;

use crate::Identity;

/// Finds out who an HTTP request is from. See [`Server::verifier`](crate::Server::verifier).
///
/// ```
/// use std::collections::HashMap;
///
/// use mcp_widget_server::{Credentials, Denial, Identity, Verifier};
///
/// #[derive(Clone)]
/// struct Account {
///     name: String,
/// }
///
/// struct ApiKeys(HashMap<String, Account>);
///
/// impl Verifier for ApiKeys {
///     async fn verify(&self, credentials: Credentials<'_>) -> Result<Option<Identity>, Denial> {
///         let Some(key) = credentials.header("x-api-key") else { return Ok(None) };
///         let account = self.0.get(key).ok_or_else(|| Denial::invalid("there is no such key"))?;
///         Ok(Some(Identity::new(&account.name).with_scopes(["read"]).with_data(account.clone())))
///     }
/// }
/// ```
pub trait Verifier: Send + Sync + 'static {
    /// Gives the caller, or `None` for a request that carries no credentials, which may use only what is public. It
    /// runs for each request, before the body is read, and has 10 seconds.
    fn verify(&self, credentials: Credentials<'_>) -> impl Future<Output = Result<Option<Identity>, Denial>> + Send;
}

/// What a [`Verifier`] sees of a request.
#[derive(Clone, Copy)]
pub struct Credentials<'a>(pub(crate) &'a Parts);

impl<'a> Credentials<'a> {
    /// The token of an `Authorization: Bearer` header.
    pub fn bearer(self) -> Option<&'a str> {
        let (scheme, token) = self.header(AUTHORIZATION.as_str())?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// The first header of this name, if it is ASCII.
    pub fn header(self, name: &str) -> Option<&'a str> {
        self.0.headers.get(name)?.to_str().ok()
    }

    /// All headers.
    pub fn headers(self) -> &'a HeaderMap {
        &self.0.headers
    }

    /// What your own axum middleware has put into the request's extensions.
    pub fn extension<T: Send + Sync + 'static>(self) -> Option<&'a T> {
        self.0.extensions.get()
    }
}

impl fmt::Debug for Credentials<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").finish_non_exhaustive()
    }
}

/// Why a [`Verifier`] gives no caller. `?` turns any other error into [`unavailable`](Self::unavailable).
#[derive(Debug)]
pub struct Denial(pub(crate) Reason);

#[derive(Debug)]
pub(crate) enum Reason {
    Invalid(String),
    /// With the time until the sender may try again.
    #[cfg(feature = "oauth")]
    TooManyAttempts(std::time::Duration),
    Unavailable {
        outcome: &'static str,
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl Denial {
    /// The credentials are wrong or have expired. The client gets 401, with `reason`.
    pub fn invalid(reason: impl Into<String>) -> Self {
        Self(Reason::Invalid(reason.into()))
    }

    /// The credentials cannot be checked for now. The client gets 503, so it keeps them, and `cause` is only logged.
    pub fn unavailable(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(Reason::Unavailable { outcome: "unverified", cause: cause.into() })
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Denial {
    fn from(cause: E) -> Self {
        Self::unavailable(cause)
    }
}

/// A [`Verifier`] as a trait object.
pub(crate) trait AnyVerifier: Send + Sync {
    fn verify<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Identity>, Denial>>;
}

impl<V: Verifier> AnyVerifier for V {
    fn verify<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Identity>, Denial>> {
        Box::pin(Verifier::verify(self, credentials))
    }
}

impl fmt::Debug for dyn AnyVerifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}
