use std::fmt;
use std::net::IpAddr;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use axum::http::Extensions;
use mcp_widget_protocol::{JsonObject, Value};

/// Who makes a call. The model's calls and a widget's come from the same host, and cannot be told apart.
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
#[derive(Clone, Default)]
pub struct Identity {
    pub(crate) address: Option<IpAddr>,
    /// Whether the server has a login, and this caller has not used it.
    pub(crate) is_guest: bool,
    subject: Option<Arc<str>>,
    pub(crate) scopes: Vec<String>,
    /// The scopes that the user may use at all, if the token says. The client has only those that are in both lists.
    pub(crate) permitted: Option<Vec<String>>,
    roles: Vec<String>,
    claims: Option<Arc<JsonObject>>,
    data: Extensions,
}

// Nothing in it changes once it is made.
impl UnwindSafe for Identity {}
impl RefUnwindSafe for Identity {}

impl Identity {
    /// A caller who has logged in. Rate limits, uploads, questions and tasks go by `subject`, and the audit log names
    /// it, so it must be one user's alone and no secret.
    pub fn new(subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into().into()), ..Self::default() }
    }

    /// Adds scopes, such as a tool's [`SCOPES`](crate::Tool::SCOPES) asks for.
    #[must_use]
    pub fn with_scopes(mut self, scopes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        for scope in scopes.into_iter().map(Into::into) {
            self.permitted.iter_mut().for_each(|permitted| permitted.push(scope.clone()));
            self.scopes.push(scope);
        }
        self
    }

    /// Adds roles, such as a tool's [`ROLES`](crate::Tool::ROLES) asks for.
    #[must_use]
    pub fn with_roles(mut self, roles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.roles.extend(roles.into_iter().map(Into::into));
        self
    }

    /// Sets what [`claim`](Self::claim) reads. It grants no scope.
    #[must_use]
    pub fn with_claims(mut self, claims: JsonObject) -> Self {
        self.claims = Some(Arc::new(claims));
        self
    }

    /// Adds a value of your own, such as the user's account, in place of any other of its type.
    #[must_use]
    pub fn with_data<T: Send + Sync + 'static>(mut self, data: T) -> Self {
        self.data.insert(Arc::new(data));
        self
    }

    /// Who has logged in, such as the `sub` of a token.
    pub fn subject(&self) -> Option<&str> {
        self.subject.as_deref()
    }

    /// Any claim of the caller's token.
    pub fn claim(&self, name: &str) -> Option<&Value> {
        self.claims.as_ref()?.get(name)
    }

    /// The value of this type that the [`Verifier`](crate::Verifier) has added.
    pub fn data<T: Send + Sync + 'static>(&self) -> Option<&T> {
        self.data.get::<Arc<T>>().map(Arc::as_ref)
    }

    /// Whether the caller has a scope, or one that [implies](crate::Server::scope_implies) it.
    pub fn has_scope(&self, scope: &str) -> bool {
        self.scopes.iter().any(|granted| granted == scope) && self.may_have_scope(scope)
    }

    /// Whether the caller has a role.
    pub fn has_role(&self, role: &str) -> bool {
        self.roles.iter().any(|held| held == role)
    }

    /// The caller's address over HTTP, as the [trusted proxies](crate::Server::trusted_proxies) report it.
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

/// The subject, or else the address, or else `local`.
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
