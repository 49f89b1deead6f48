//! Who may use a tool, a prompt or a resource.

use crate::Identity;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Access {
    pub is_public: bool,
    pub scopes: &'static [&'static str],
}

/// What keeps a caller out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lack {
    Login,
    Scope,
}

impl Access {
    /// A caller who is neither logged in nor a guest is on stdio, and has started the server, or it has no login.
    pub fn check(self, caller: &Identity) -> Result<(), Lack> {
        if caller.is_guest && !self.is_public {
            return Err(Lack::Login);
        }
        if !has_scopes(caller, self.scopes) {
            return Err(Lack::Scope);
        }
        Ok(())
    }

    /// The error says what the owner of this needs.
    pub fn validate(self) -> Result<(), String> {
        if !self.scopes.iter().copied().all(is_scope) {
            return Err("needs each of its `SCOPES` by itself, in ASCII with no spaces or quotes.".into());
        }
        if self.is_public && !self.scopes.is_empty() {
            return Err("is public and has scopes. Remove one or the other.".into());
        }
        Ok(())
    }
}

impl Lack {
    /// As the audit event words it.
    pub fn outcome(self) -> &'static str {
        match self {
            Self::Login => "unauthorized",
            Self::Scope => "forbidden",
        }
    }
}

/// Scopes bind only a caller who is logged in.
pub(crate) fn has_scopes(caller: &Identity, scopes: &[impl AsRef<str>]) -> bool {
    caller.subject().is_none() || scopes.iter().all(|scope| caller.has_scope(scope.as_ref()))
}

pub(crate) fn is_scope(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte))
}

/// Pairs of a scope and one that comes with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ImpliedScopes(pub Vec<(String, String)>);

impl ImpliedScopes {
    pub fn grant(&self, mut caller: Identity) -> Identity {
        while let Some((_, implied)) =
            self.0.iter().find(|(scope, implied)| caller.has_scope(scope) && !caller.has_scope(implied))
        {
            caller = caller.with_scopes([implied]);
        }
        caller
    }
}
