use std::fmt;
use std::net::IpAddr;

use mcp_widget_protocol::{JsonObject, Value};

/// Who makes a call. The model's calls and a widget's come from the same host, and cannot be told apart.
#[derive(Clone, Default)]
pub struct Identity {
    pub(crate) address: Option<IpAddr>,
    pub(crate) claims: Option<JsonObject>,
}

impl Identity {
    /// The `sub` of the caller's token, on a server with OAuth.
    pub fn subject(&self) -> Option<&str> {
        self.claim("sub")?.as_str()
    }

    /// Any claim of the caller's token.
    pub fn claim(&self, name: &str) -> Option<&Value> {
        self.claims.as_ref()?.get(name)
    }

    /// Whether the caller's token has a scope, in its `scope` or `scp` claim.
    pub fn has_scope(&self, scope: &str) -> bool {
        let claims = ["scope", "scp"].into_iter().filter_map(|name| self.claim(name));
        let lists = claims.flat_map(|claim| claim.as_array().map_or(std::slice::from_ref(claim), Vec::as_slice));
        lists.filter_map(Value::as_str).flat_map(|list| list.split(' ')).any(|granted| granted == scope)
    }

    /// The caller's address over HTTP, as the [trusted proxies](crate::Server::trusted_proxies) report it.
    pub fn address(&self) -> Option<IpAddr> {
        self.address
    }

    /// A caller on stdio has no token and needs none: it has started the server.
    pub(crate) fn lacks_any(&self, scopes: &[&str]) -> bool {
        self.claims.is_some() && !scopes.iter().all(|scope| self.has_scope(scope))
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
