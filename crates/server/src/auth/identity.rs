use std::fmt;
use std::net::IpAddr;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use axum::http::Extensions;
use mcp_widget_protocol::{JsonObject, Value};

/// The caller of a request, with their scopes, roles and claims.
///
/// The model's calls and a widget's calls come from the same host, and cannot be told apart.
///
/// ```
/// use mcp_widget_server::Identity;
///
/// struct Tenant(u32);
///
/// let caller = Identity::new("user-7").with_scopes(["read"]).with_data(Tenant(3));
/// assert!(caller.has_scope("read"));
/// assert_eq!(caller.data::<Tenant>().unwrap().0, 3);
/// ```
#[doc(alias("user", "principal"))]
#[derive(Clone, Default)]
pub struct Identity {
    pub(crate) address: Option<IpAddr>,
    /// Whether the server has a login and this caller has not logged in.
    pub(crate) is_guest: bool,
    subject: Option<Arc<str>>,
    pub(crate) scopes: Vec<String>,
    /// The scopes that the user is permitted to use, if the token lists them. A scope counts only if it is both here
    /// and in `scopes`.
    pub(crate) permitted: Option<Vec<String>>,
    roles: Vec<String>,
    claims: Option<Arc<JsonObject>>,
    data: Extensions,
}

// An identity never changes once it is built, so a panic cannot leave it inconsistent.
impl UnwindSafe for Identity {}
impl RefUnwindSafe for Identity {}

impl Identity {
    /// Creates the identity of a caller who has logged in.
    ///
    /// Rate limits, uploads, questions and tasks are keyed by `subject`, and the audit log records it. It must
    /// therefore be unique to one user, and must not be a secret.
    pub fn new(subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into().into()), ..Self::default() }
    }

    /// Grants scopes, which are checked against a tool's [`SCOPES`](crate::Tool::SCOPES).
    #[must_use]
    pub fn with_scopes(mut self, scopes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        for scope in scopes.into_iter().map(Into::into) {
            self.permitted.iter_mut().for_each(|permitted| permitted.push(scope.clone()));
            self.scopes.push(scope);
        }
        self
    }

    /// Grants roles, which are checked against a tool's [`ROLES`](crate::Tool::ROLES).
    #[must_use]
    pub fn with_roles(mut self, roles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.roles.extend(roles.into_iter().map(Into::into));
        self
    }

    /// Sets the claims that [`claim`](Self::claim) reads. Claims do not grant scopes.
    #[must_use]
    pub fn with_claims(mut self, claims: JsonObject) -> Self {
        self.claims = Some(Arc::new(claims));
        self
    }

    /// Attaches a value of your own, such as the user's account. It replaces an earlier value of the same type.
    #[must_use]
    pub fn with_data<T: Send + Sync + 'static>(mut self, data: T) -> Self {
        self.data.insert(Arc::new(data));
        self
    }

    /// Returns the id of the logged-in user, such as a token's `sub`, or `None` if the caller has not logged in.
    pub fn subject(&self) -> Option<&str> {
        self.subject.as_deref()
    }

    /// Returns a claim of the caller's token by name.
    pub fn claim(&self, name: &str) -> Option<&Value> {
        self.claims.as_ref()?.get(name)
    }

    /// Returns the value of type `T` that the [`Verifier`](crate::Verifier) attached.
    pub fn data<T: Send + Sync + 'static>(&self) -> Option<&T> {
        self.data.get::<Arc<T>>().map(Arc::as_ref)
    }

    /// Returns whether the caller has `scope`, or a scope that [implies](crate::Server::scope_implies) it.
    pub fn has_scope(&self, scope: &str) -> bool {
        self.scopes.iter().any(|granted| granted == scope) && self.may_have_scope(scope)
    }

    /// Returns whether the caller has `role`.
    pub fn has_role(&self, role: &str) -> bool {
        self.roles.iter().any(|held| held == role)
    }

    /// Returns the caller's IP address over HTTP, as the [trusted proxies](crate::Server::trusted_proxies) report it.
    pub fn address(&self) -> Option<IpAddr> {
        self.address
    }

    /// Whether the user could grant this scope to a client.
    pub(crate) fn may_have_scope(&self, scope: &str) -> bool {
        self.permitted.as_ref().is_none_or(|permitted| permitted.iter().any(|other| other == scope))
    }

    pub(crate) fn guest() -> Self {
        Self { is_guest: true, ..Self::default() }
    }

    pub(crate) fn at(mut self, address: Option<IpAddr>) -> Self {
        self.address = address;
        self
    }
}

/// Writes the subject, or the address if there is no subject, or `local` if there is neither.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.subject(), self.address) {
            (Some(subject), _) => subject.escape_debug().fmt(f),
            (None, Some(address)) => address.fmt(f),
            (None, None) => f.write_str("local"),
        }
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identity")
            .field("subject", &self.subject())
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}
