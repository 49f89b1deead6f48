//! The server as an OAuth resource server.

mod attempts;
mod claims;
mod introspection;
mod issuer;
mod keys;
mod verifier;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use claims::Rules;
use introspection::{ClientSecret, Introspection};
use issuer::{Issuer, secure_url};
use keys::Keys;
use serde_json::json;
use verifier::Check;
pub use verifier::OAuthVerifier;

use super::challenge::{ChallengeBuilder, MetadataUrl, with_prefix};
use crate::Error;
use crate::auth::access::is_scope;
use crate::catalog::compatibility;

const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";

/// The OAuth settings of a server: who issues its tokens, and which tokens it accepts.
///
/// Pass them to [`Server::oauth`](crate::Server::oauth).
///
/// ```
/// use mcp_widget_server::OAuth;
///
/// // Entra ID names the API by its client id, and a scope is asked for with a prefix that the token lacks.
/// let oauth = OAuth::discover("https://tools.example.com/mcp", "https://login.microsoftonline.com/TENANT/v2.0")
///     .audience("CLIENT_ID")
///     .scope_prefix("https://tools.example.com/mcp/")
///     .initial_scopes(&["read"]);
/// ```
#[doc(alias("JWT", "OIDC", "bearer"))]
#[derive(Clone, Debug)]
pub struct OAuth {
    rules: Rules,
    jwks: Option<String>,
    initial_scopes: Option<Vec<String>>,
    introspection: Option<ClientSecret>,
}

impl OAuth {
    /// Creates settings that find the issuer's public keys through its metadata.
    ///
    /// `resource` is the server's public URL, which ends in `/mcp` and must be a token's audience. `issuer` is the
    /// authorization server's URL, exactly as its tokens have it.
    pub fn discover(resource: impl Into<String>, issuer: impl Into<String>) -> Self {
        let rules = Rules { resource: resource.into(), issuer: issuer.into(), ..Rules::default() };
        Self { rules, jwks: None, initial_scopes: None, introspection: None }
    }

    /// Creates settings as [`discover`](Self::discover) does, but with the URL of the issuer's public keys (JWKS).
    pub fn new(resource: impl Into<String>, issuer: impl Into<String>, jwks: impl Into<String>) -> Self {
        Self { jwks: Some(jwks.into()), ..Self::discover(resource, issuer) }
    }

    /// Also accepts tokens for this audience, which must be the issuer's name for this server. Such a token must have a
    /// scope, since an ID token may have the same audience.
    #[must_use]
    pub fn audience(mut self, audience: impl Into<String>) -> Self {
        self.rules.audiences.push(audience.into());
        self
    }

    /// Also accepts tokens that have no audience and were issued to this client, as Amazon Cognito's are. Use a client
    /// that is for this server alone.
    #[must_use]
    pub fn client_id(mut self, client_id: impl Into<String>) -> Self {
        self.rules.client_ids.push(client_id.into());
        self
    }

    /// Names a claim that lists the scopes which the user may use, such as Auth0's `permissions`. A caller then has a
    /// scope only if it is in this claim, and the user has granted it to the client in `scope` or `scp`.
    ///
    /// An application's own token, which has no user and no `scope`, has the scopes of this claim.
    #[must_use]
    pub fn scope_claim(mut self, claim: impl Into<String>) -> Self {
        self.rules.permission_claims.push(claim.into());
        self
    }

    /// Reads the caller's roles, which a tool's [`ROLES`](crate::Tool::ROLES) asks for, from this claim: a name such as
    /// `roles`, or a JSON pointer such as `/realm_access/roles`.
    #[must_use]
    pub fn role_claim(mut self, claim: impl Into<String>) -> Self {
        self.rules.role_claims.push(claim.into());
        self
    }

    /// Accepts a token that has no scopes, whichever of the audiences it is for. With Entra ID, that lets in ID tokens
    /// and every application of the tenant.
    #[must_use]
    pub fn allow_tokens_without_scopes(mut self) -> Self {
        self.rules.allows_tokens_without_scopes = true;
        self
    }

    /// Sets the prefix that a client must put before a scope's name to request it. A token's scopes may have it or not.
    #[must_use]
    pub fn scope_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.rules.scope_prefix = prefix.into();
        self
    }

    /// Sets the scopes that a client requests at first. The client steps up when a tool needs more.
    ///
    /// The default is the scopes of the tool that needs the fewest.
    #[must_use]
    pub fn initial_scopes(mut self, scopes: &[&str]) -> Self {
        self.initial_scopes = Some(scopes.iter().map(|&scope| scope.into()).collect());
        self
    }

    /// Checks tokens by introspection (RFC 7662) instead of reading them as JWTs.
    ///
    /// The server authenticates to the issuer with these client credentials, and caches each answer for 30 seconds.
    #[must_use]
    pub fn introspect(mut self, client_id: impl Into<String>, client_secret: impl Into<String>) -> Self {
        self.introspection = Some(ClientSecret { id: client_id.into(), secret: client_secret.into() });
        self
    }

    /// Returns the verifier that checks tokens against these settings.
    ///
    /// Call it from a [`Verifier`](crate::Verifier) of your own, to add data to the caller or to accept API keys as
    /// well.
    pub fn verifier(&self) -> Result<OAuthVerifier, Error> {
        let issuer = Issuer::new(&self.rules.issuer)?;
        let check = match &self.introspection {
            Some(client) => Check::Introspection(Introspection::new(issuer, client.clone())),
            None => Check::Jwt(Keys::new(issuer, self.jwks.as_deref().map(secure_url).transpose()?)),
        };
        Ok(OAuthVerifier::new(check, self.rules.clone()))
    }

    /// The scopes that a client must ask for to use a tool that needs these.
    pub(crate) fn scopes_to_request(&self, needed: &[&str]) -> Vec<String> {
        with_prefix(&self.rules.scope_prefix, self.initial_scopes.as_deref().unwrap_or_default(), needed)
    }

    pub(super) fn resource_path(&self) -> Result<String, Error> {
        let url = secure_url(&self.rules.resource)?;
        if !url.as_str().ends_with("/mcp") || !url.path().ends_with("/mcp") {
            return Err(Error::Setup("the OAuth resource must be the server's public URL, which ends in /mcp.".into()));
        }
        Ok(url.path().into())
    }

    pub(super) fn challenge_builder(
        &self,
        plain: ChallengeBuilder,
        least_scopes: &[&str],
    ) -> Result<ChallengeBuilder, Error> {
        let Rules { resource, issuer, scope_prefix, .. } = &self.rules;
        secure_url(issuer)?;
        let least = || least_scopes.iter().map(|&scope| scope.into()).collect();
        let initial_scopes: Vec<String> = self.initial_scopes.clone().unwrap_or_else(least);
        if !initial_scopes.iter().all(|scope| is_scope(scope)) || !is_scope(&format!("{scope_prefix}name")) {
            return Err(Error::Setup("OAuth's scopes and their prefix must be ASCII with no spaces or quotes.".into()));
        }
        if scope_prefix.starts_with("api://") {
            compatibility::warn(&format!(
                "Entra ID refuses a scope that does not start with the resource that a client names (AADSTS9010010). \
                 Make {resource} the Application ID URI, and give `scope_prefix` {resource}/."
            ));
        }
        let origin = secure_url(resource)?.origin().ascii_serialization();
        let metadata = Some(MetadataUrl { origin, path: self.metadata_path()? });
        Ok(ChallengeBuilder { metadata, scope_prefix: scope_prefix.clone(), initial_scopes, ..plain })
    }

    pub(super) fn metadata_routes(&self, challenger: &ChallengeBuilder) -> Result<Router, Error> {
        let mut metadata = json!({
            "resource": self.rules.resource,
            "authorization_servers": [self.rules.issuer],
            "bearer_methods_supported": ["header"],
        });
        // RFC 9728 leaves out a parameter that has no values.
        if !challenger.initial_scopes.is_empty() {
            metadata["scopes_supported"] = challenger.advertised(&[]).into();
        }
        let reply = get(([(CONTENT_TYPE, "application/json")], metadata.to_string()));
        Ok(Router::new().route(METADATA_PATH, reply.clone()).route(&self.metadata_path()?, reply))
    }

    /// RFC 9728 puts the well-known name between the resource's host and its path.
    fn metadata_path(&self) -> Result<String, Error> {
        Ok(format!("{METADATA_PATH}{}", self.resource_path()?))
    }
}
