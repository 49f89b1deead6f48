//! Validates a token's claims, and turns them into an `Identity`.

use mcp_widget_protocol::{JsonObject, Value};

use crate::{Denial, Identity};

pub(super) const CLOCK_SKEW_SECONDS: u64 = 30;
/// The claims that say what the user has granted the client.
const GRANT_CLAIMS: [&str; 2] = ["scope", "scp"];

/// Which of an issuer's tokens are accepted, and what they allow.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub resource: String,
    pub issuer: String,
    /// The audiences that are accepted in addition to the resource.
    pub audiences: Vec<String>,
    pub client_ids: Vec<String>,
    /// The claims that say what the user may do.
    pub permission_claims: Vec<String>,
    pub role_claims: Vec<String>,
    pub scope_prefix: String,
    pub allows_tokens_without_scopes: bool,
}

impl Rules {
    pub fn identity(&self, claims: JsonObject) -> Result<Identity, Denial> {
        let token = Value::Object(claims);
        let subject = token["sub"].as_str().filter(|subject| !subject.is_empty());
        let subject = subject.ok_or_else(|| Denial::invalid("it has no subject"))?;
        if !self.is_for_this_server(&token) {
            return Err(Denial::invalid("this server is not its audience"));
        }
        let mut scopes = self.scopes_in(&token, &GRANT_CLAIMS);
        let permitted = self.scopes_in(&token, &self.permission_claims);
        let roles: Vec<_> = values_in(&token, &self.role_claims).collect();
        if scopes.is_empty() {
            // No user stands behind an application's own token: an administrator has granted what it may do.
            if is_applications_own(&token) && !(permitted.is_empty() && roles.is_empty()) {
                scopes.clone_from(&permitted);
            } else if !self.may_lack_scopes(&token) {
                return Err(Denial::invalid(
                    "it has no scopes, so it may be an ID token, or one that nobody has granted",
                ));
            }
        }
        let mut caller = Identity::new(subject).with_scopes(scopes).with_roles(roles);
        caller.permitted = (!self.permission_claims.is_empty()).then_some(permitted);
        Ok(caller.with_claims(token.as_object().cloned().unwrap_or_default()))
    }

    fn is_for_this_server(&self, token: &Value) -> bool {
        match token.get("aud") {
            Some(audiences) => texts(audiences).any(|name| name == self.resource || has(&self.audiences, name)),
            None => token["client_id"].as_str().is_some_and(|client| has(&self.client_ids, client)),
        }
    }

    /// Whether a token without scopes is acceptable. A token whose audience is the server's URL was requested for this
    /// server. A token for another audience may be an ID token. Entra ID, whose tokens have `tid`, issues a token for
    /// any audience to any application of a tenant.
    fn may_lack_scopes(&self, token: &Value) -> bool {
        let is_bound = texts(&token["aud"]).any(|name| name == self.resource) && token.get("tid").is_none();
        is_bound || self.allows_tokens_without_scopes
    }

    /// Returns the scopes in `claims`. A scope that has the prefix is returned both with it and without it.
    fn scopes_in(&self, token: &Value, claims: &[impl AsRef<str>]) -> Vec<String> {
        let names = values_in(token, claims).flat_map(str::split_ascii_whitespace);
        let both = |name| [Some(name), str::strip_prefix(name, &self.scope_prefix).filter(|&short| short != name)];
        names.flat_map(both).flatten().map(String::from).collect()
    }
}

/// Whether the token is from the client credentials grant, by the marks of RFC 9068 and of Entra ID.
fn is_applications_own(token: &Value) -> bool {
    token["idtyp"] == "app" || ["client_id", "oid"].iter().any(|&name| token[name] == token["sub"])
}

/// Each claim is a name or a JSON pointer.
fn values_in<'a>(token: &'a Value, claims: &[impl AsRef<str>]) -> impl Iterator<Item = &'a str> {
    let claims = claims.iter().map(AsRef::as_ref);
    claims.filter_map(|name| token.get(name).or_else(|| token.pointer(name))).flat_map(texts)
}

/// Returns the strings of a claim that is one string or a list.
fn texts(claim: &Value) -> impl Iterator<Item = &str> {
    claim.as_array().map_or(std::slice::from_ref(claim), Vec::as_slice).iter().filter_map(Value::as_str)
}

fn has(names: &[String], name: &str) -> bool {
    names.iter().any(|other| other == name)
}
