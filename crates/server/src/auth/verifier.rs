use std::fmt;

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use futures_util::future::BoxFuture;

use crate::Identity;

/// Authenticates HTTP requests. Install one with [`Server::verifier`](crate::Server::verifier).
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
#[doc(alias("authentication", "auth", "login"))]
pub trait Verifier: Send + Sync + 'static {
    /// Returns the caller, or `None` if the request has no credentials and so may use only what is public.
    ///
    /// The server calls this for each request before it reads the body, with a timeout of 10 seconds.
    fn verify(&self, credentials: Credentials<'_>) -> impl Future<Output = Result<Option<Identity>, Denial>> + Send;
}

/// The headers and extensions of an HTTP request, from which a [`Verifier`] identifies the caller.
#[derive(Clone, Copy)]
pub struct Credentials<'a>(pub(crate) &'a Parts);

impl<'a> Credentials<'a> {
    /// Returns the token of an `Authorization: Bearer` header.
    pub fn bearer(self) -> Option<&'a str> {
        let (scheme, token) = self.header(AUTHORIZATION.as_str())?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// Returns the first header with this name, if its value is ASCII.
    pub fn header(self, name: &str) -> Option<&'a str> {
        self.0.headers.get(name)?.to_str().ok()
    }

    /// Returns all of the request's headers.
    pub fn headers(self) -> &'a HeaderMap {
        &self.0.headers
    }

    /// Returns a value that your own axum middleware put into the request's extensions.
    pub fn extension<T: Send + Sync + 'static>(self) -> Option<&'a T> {
        self.0.extensions.get()
    }
}

impl fmt::Debug for Credentials<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").finish_non_exhaustive()
    }
}

/// The error of a [`Verifier`]: the credentials are invalid, or cannot be checked.
///
/// The `?` operator converts any other error to [`unavailable`](Self::unavailable).
#[derive(Debug)]
pub struct Denial(pub(crate) Reason);

#[derive(Debug)]
pub(crate) enum Reason {
    Invalid(String),
    /// Holds the time until the sender may try again.
    #[cfg(feature = "oauth")]
    TooManyAttempts(std::time::Duration),
    Unavailable {
        outcome: &'static str,
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl Denial {
    /// Rejects credentials that are wrong or have expired. The client gets status 401 with `reason`.
    pub fn invalid(reason: impl Into<String>) -> Self {
        Self(Reason::Invalid(reason.into()))
    }

    /// Reports that the credentials cannot be checked right now.
    ///
    /// The client gets status 503, so it keeps its credentials. `cause` goes only to the log.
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
