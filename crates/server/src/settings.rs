use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::Icon;
use mcp_widget_protocol::limits::PAYLOAD_BUDGET;
use rmcp::model::CacheScope;

use crate::RateLimit;
use crate::auth::access::ImpliedScopes;
use crate::auth::verifier::AnyVerifier;
use crate::task::TaskSettings;

/// The options of a [`Server`](crate::Server), with their defaults.
#[derive(Debug)]
pub(crate) struct Settings {
    pub name: String,
    pub version: String,
    pub title: Option<String>,
    pub icons: Vec<Icon>,
    pub instructions: Option<String>,
    pub public_url: Option<String>,
    pub payload_budget: usize,
    pub resource_limit: usize,
    pub handler_timeout: Duration,
    pub tasks: TaskSettings,
    pub signing_key: Option<SigningKey>,
    pub audits_arguments: bool,
    pub body_limit: usize,
    pub concurrency: usize,
    pub hosts: Vec<String>,
    pub origins: Vec<String>,
    pub rate_limit: Option<RateLimit>,
    pub trusted_proxies: usize,
    pub verifier: Option<Arc<dyn AnyVerifier>>,
    pub implied_scopes: ImpliedScopes,
    #[cfg(feature = "oauth")]
    pub oauth: Option<crate::OAuth>,
}

pub(crate) struct SigningKey(pub Vec<u8>);

impl std::fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SigningKey").finish_non_exhaustive()
    }
}

impl Settings {
    pub fn new(name: String, version: String) -> Self {
        Self {
            name,
            version,
            title: None,
            icons: Vec::new(),
            instructions: None,
            public_url: None,
            payload_budget: PAYLOAD_BUDGET,
            resource_limit: 16 << 20,
            tasks: TaskSettings::default(),
            handler_timeout: Duration::from_secs(60),
            signing_key: None,
            audits_arguments: false,
            body_limit: 1 << 20,
            concurrency: 256,
            hosts: Vec::new(),
            origins: Vec::new(),
            rate_limit: None,
            trusted_proxies: 0,
            verifier: None,
            implied_scopes: ImpliedScopes::default(),
            #[cfg(feature = "oauth")]
            oauth: None,
        }
    }

    pub fn has_login(&self) -> bool {
        self.verifier.is_some() || self.oauth_scopes(&[]).is_some()
    }

    /// Says whether a cache may share the lists and the widgets between users.
    pub fn cache_scope(&self) -> CacheScope {
        if self.has_login() { CacheScope::Private } else { CacheScope::Public }
    }

    /// Returns the scopes that a client must request in order to have `needed`, or `None` without OAuth.
    #[cfg_attr(not(feature = "oauth"), expect(unused_variables))]
    pub fn oauth_scopes(&self, needed: &[&str]) -> Option<Vec<String>> {
        #[cfg(feature = "oauth")]
        if let Some(oauth) = &self.oauth {
            return Some(oauth.scopes_to_request(needed));
        }
        None
    }
}
