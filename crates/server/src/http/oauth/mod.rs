//! The server as an OAuth resource server.

mod keys;

use std::collections::BTreeSet;

use axum::Router;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use jsonwebtoken::Validation;
use keys::Keys;
use mcp_widget_protocol::JsonObject;
use reqwest::Url;
use serde_json::json;

use super::refusal::Refusal;
use crate::service::Service;
use crate::{Error, Identity};

const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";
const CLOCK_SKEW_SECONDS: u64 = 30;

/// Which JWT bearer tokens a server accepts. See [`Server::oauth`](crate::Server::oauth).
#[derive(Clone, Debug)]
pub struct OAuth {
    resource: String,
    issuer: String,
    jwks: String,
}

impl OAuth {
    /// `resource` is the server's public URL, which ends in `/mcp` and must be a token's audience. `issuer` is the
    /// authorization server's, exactly as its tokens have it, and `jwks` is the URL of its public keys.
    pub fn new(resource: impl Into<String>, issuer: impl Into<String>, jwks: impl Into<String>) -> Self {
        Self { resource: resource.into(), issuer: issuer.into(), jwks: jwks.into() }
    }
}

pub(super) struct Verifier {
    oauth: OAuth,
    keys: Keys,
    metadata_url: String,
    service: Service,
}

impl Verifier {
    pub fn new(oauth: &OAuth, service: Service) -> Result<Self, Error> {
        secure_url(&oauth.issuer)?;
        let Some(base) = secure_url(&oauth.resource)?.as_str().strip_suffix("/mcp").map(str::to_owned) else {
            return Err(Error::Setup("the OAuth resource must be the server's public URL, which ends in /mcp.".into()));
        };
        Ok(Self {
            oauth: oauth.clone(),
            keys: Keys::new(secure_url(&oauth.jwks)?)?,
            metadata_url: format!("{base}{METADATA_PATH}/mcp"),
            service,
        })
    }

    pub fn metadata_routes(&self) -> Router {
        let scopes: BTreeSet<_> = self.service.catalog().tools.iter().flat_map(|tool| tool.scopes).collect();
        let metadata = json!({
            "resource": self.oauth.resource,
            "authorization_servers": [self.oauth.issuer],
            "scopes_supported": scopes,
            "bearer_methods_supported": ["header"],
        });
        let reply = get(([(CONTENT_TYPE, "application/json")], metadata.to_string()));
        Router::new().route(METADATA_PATH, reply.clone()).route(&format!("{METADATA_PATH}/mcp"), reply)
    }

    /// The claims of the request's token.
    pub async fn verify(&self, headers: &HeaderMap) -> Result<JsonObject, Refusal> {
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let Some((_, token)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
            return Err(self.challenge(StatusCode::UNAUTHORIZED, "", "A bearer token is needed.".into()));
        };
        let invalid = |cause: &str| {
            self.challenge(
                StatusCode::UNAUTHORIZED,
                r#"error="invalid_token", "#,
                format!("The token is not valid: {cause}."),
            )
        };
        let header = jsonwebtoken::decode_header(token.trim()).map_err(|_| invalid("it is not a signed JWT"))?;
        let key = self.keys.find(&header).await?.ok_or_else(|| invalid("the issuer has no such key"))?;
        let mut rules = Validation::new(header.alg);
        rules.set_issuer(&[&self.oauth.issuer]);
        rules.set_audience(&[&self.oauth.resource]);
        rules.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        (rules.validate_nbf, rules.leeway) = (true, CLOCK_SKEW_SECONDS);
        Ok(jsonwebtoken::decode(token.trim(), &key, &rules).map_err(|error| invalid(&error.to_string()))?.claims)
    }

    pub fn authorize(&self, caller: &Identity, tool: &str) -> Result<(), Refusal> {
        let Some(tool) = self.service.catalog().tool(tool).filter(|tool| caller.lacks_any(tool.scopes)) else {
            return Ok(());
        };
        let scopes = tool.scopes.join(" ");
        let details = format!(r#"error="insufficient_scope", scope="{scopes}", "#);
        Err(self.challenge(
            StatusCode::FORBIDDEN,
            &details,
            format!("This tool needs a token with the scopes: {scopes}."),
        ))
    }

    fn challenge(&self, status: StatusCode, details: &str, message: String) -> Refusal {
        let mut refusal =
            Refusal::new(status, if status == StatusCode::FORBIDDEN { "forbidden" } else { "unauthorized" }, message);
        refusal.header =
            Some((WWW_AUTHENTICATE, format!(r#"Bearer {details}resource_metadata="{}""#, self.metadata_url)));
        refusal
    }
}

fn secure_url(text: &str) -> Result<Url, Error> {
    let is_loopback = |url: &Url| url.host_str().is_some_and(|host| super::LOOPBACK_HOSTS.contains(&host));
    let url =
        Url::parse(text).ok().filter(|url| url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url)));
    url.ok_or_else(|| Error::Setup(format!("OAuth needs URLs that are https, or http on loopback, and not {text:?}.")))
}
