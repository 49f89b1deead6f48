//! Who may use a tool, a prompt or a resource.

use mcp_widget_protocol::Tool;

use crate::Identity;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Access {
    pub is_public: bool,
    pub scopes: &'static [&'static str],
    pub roles: &'static [&'static str],
}

/// The reason why a caller is denied access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessDenied {
    Login,
    /// The user could grant the client a required scope, but has not.
    Scope,
    /// The user lacks a role, or may not use a scope.
    Permission,
}

impl Access {
    pub fn of<T: Tool>() -> Self {
        Self { is_public: T::PUBLIC, scopes: T::SCOPES, roles: T::ROLES }
    }

    /// Checks that `caller` has access. A caller who is neither logged in nor a guest always passes: either they
    /// started the server on stdio, or the server has no login.
    pub fn check(self, caller: &Identity) -> Result<(), AccessDenied> {
        if caller.is_guest && !self.is_public {
            return Err(AccessDenied::Login);
        }
        check_demands(caller, self.scopes, self.roles)
    }

    pub fn has_demands(self) -> bool {
        !self.scopes.is_empty() || !self.roles.is_empty()
    }

    /// Checks the settings for mistakes. The error continues a sentence that names the tool, prompt or resource.
    pub fn validate(self) -> Result<(), String> {
        if !self.scopes.iter().copied().all(is_scope) {
            return Err("needs each of its `SCOPES` by itself, in ASCII with no spaces or quotes.".into());
        }
        if self.is_public && self.has_demands() {
            return Err("is public and has scopes or roles. Remove one or the other.".into());
        }
        Ok(())
    }
}

impl AccessDenied {
    /// Returns the `outcome` of the audit event.
    pub fn outcome(self) -> &'static str {
        match self {
            Self::Login => "unauthorized",
            Self::Scope | Self::Permission => "forbidden",
        }
    }
}

/// Checks scopes and roles, which apply only to a caller who is logged in.
pub(crate) fn check_demands<T: AsRef<str>>(caller: &Identity, scopes: &[T], roles: &[T]) -> Result<(), AccessDenied> {
    let all = |names: &[T], test: fn(&Identity, &str) -> bool| names.iter().all(|name| test(caller, name.as_ref()));
    if caller.subject().is_none() {
        Ok(())
    } else if !all(roles, Identity::has_role) || !all(scopes, Identity::may_have_scope) {
        Err(AccessDenied::Permission)
    } else if !all(scopes, Identity::has_scope) {
        Err(AccessDenied::Scope)
    } else {
        Ok(())
    }
}

pub(crate) fn is_scope(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte))
}

/// Pairs of a scope and another scope that it implies.
#[derive(Clone, Debug, Default)]
pub(crate) struct ImpliedScopes(pub Vec<(String, String)>);

impl ImpliedScopes {
    pub fn grant(&self, mut caller: Identity) -> Identity {
        for scopes in std::iter::once(&mut caller.scopes).chain(&mut caller.permitted) {
            while let Some((_, implied)) =
                self.0.iter().find(|(scope, implied)| scopes.contains(scope) && !scopes.contains(implied))
            {
                scopes.push(implied.clone());
            }
        }
        caller
    }
}
