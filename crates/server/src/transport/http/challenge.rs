//! Builds the 401 and 403 challenges that tell a client how to log in, as MCP's authorization specification requires.

use std::collections::BTreeSet;

use axum::extract::NestedPath;
use axum::http::StatusCode;
use axum::http::request::Parts;

use super::refusal::{LoginChallenge, Refusal};
use crate::Identity;
use crate::auth::access::AccessDenied;

/// Builds `WWW-Authenticate` challenges. Without OAuth, a challenge only says that a bearer token is expected.
#[derive(Default)]
pub(super) struct ChallengeBuilder {
    pub metadata: Option<MetadataUrl>,
    /// What a client must put before a scope's name to ask for it.
    pub scope_prefix: String,
    /// The scopes that a client should request at first.
    pub initial_scopes: Vec<String>,
    /// Every scope that a tool, prompt or resource requires.
    pub known_scopes: BTreeSet<&'static str>,
}

/// Where the server describes itself as a protected resource.
pub(super) struct MetadataUrl {
    pub origin: String,
    pub path: String,
}

/// The parameters of a `WWW-Authenticate` header.
struct Parameters<'a> {
    error: Option<&'a str>,
    description: Option<&'a str>,
    scopes: &'a [&'a str],
}

impl ChallengeBuilder {
    pub fn no_credentials(&self, request: &Parts, needed: &[&str]) -> Refusal {
        let message = if self.metadata.is_some() { "A bearer token is needed." } else { "A login is needed." };
        self.refuse(request, AccessDenied::Login, None, needed, message)
    }

    pub fn invalid(&self, request: &Parts, reason: &str) -> Refusal {
        let subject = if self.metadata.is_some() { "token" } else { "login" };
        self.refuse(
            request,
            AccessDenied::Login,
            Some("invalid_token"),
            &[],
            &format!("The {subject} is not valid: {reason}."),
        )
    }

    /// The challenge also names the scopes that the caller already has, since an older client requests only those
    /// named.
    pub fn lacking_scope(&self, request: &Parts, caller: &Identity, noun: &str, needed: &[&str]) -> Refusal {
        let granted = self.known_scopes.iter().copied().filter(|scope| caller.has_scope(scope));
        let message = format!("This {noun} needs a token with the scopes: {}.", needed.join(" "));
        let scopes: Vec<_> = granted.chain(needed.iter().copied()).collect();
        self.refuse(request, AccessDenied::Scope, Some("insufficient_scope"), &scopes, &message)
    }

    /// The initial scopes and `further` ones, as a client must ask for them.
    pub fn advertised(&self, further: &[&str]) -> Vec<String> {
        with_prefix(&self.scope_prefix, &self.initial_scopes, further)
    }

    fn refuse(
        &self,
        request: &Parts,
        denial: AccessDenied,
        error: Option<&str>,
        scopes: &[&str],
        message: &str,
    ) -> Refusal {
        let status = if denial == AccessDenied::Login { StatusCode::UNAUTHORIZED } else { StatusCode::FORBIDDEN };
        let mut refusal = Refusal::new(status, denial.outcome(), message);
        let for_header = self.word(request, Parameters { error, description: None, scopes });
        // ChatGPT wants an error and its description in each challenge.
        let described = Parameters { error: Some("insufficient_scope"), description: Some(message), scopes };
        let for_result = self.metadata.is_some().then(|| self.word(request, described));
        refusal.challenge = Some(Box::new(LoginChallenge { for_header, for_result }));
        refusal
    }

    fn word(&self, request: &Parts, Parameters { error, description, scopes }: Parameters<'_>) -> String {
        let scopes = Some(self.advertised(scopes).join(" ")).filter(|scopes| !scopes.is_empty());
        // A router that is nested in an app serves nothing above its own path.
        let nest = request.extensions.get::<NestedPath>().map_or("", |path| path.as_str().trim_end_matches('/'));
        let metadata = self.metadata.as_ref().map(|MetadataUrl { origin, path }| format!("{origin}{nest}{path}"));
        let parameters = [
            ("error", error),
            ("error_description", description),
            ("scope", scopes.as_deref()),
            ("resource_metadata", metadata.as_deref()),
        ];
        let parameters: Vec<_> =
            parameters.into_iter().filter_map(|(name, value)| Some(format!(r#" {name}="{}""#, value?))).collect();
        format!("Bearer{}", parameters.join(","))
    }
}

/// Each scope once, in order, with `prefix` before it.
pub(super) fn with_prefix(prefix: &str, initial: &[String], further: &[&str]) -> Vec<String> {
    let names: BTreeSet<_> = initial.iter().map(String::as_str).chain(further.iter().copied()).collect();
    names.into_iter().map(|name| format!("{prefix}{name}")).collect()
}
