//! The builder's options: the server's description, its limits and its authentication.

use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::Icon;

use super::Server;
use crate::settings::SigningKey;
use crate::{RateLimit, TaskStore, Verifier};

impl<S: Clone + Send + Sync + 'static> Server<S> {
    /// Sets the server's display name.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.settings.title = Some(title.into());
        self
    }

    /// Adds an icon for the server, given as an `https:` or `data:` URL.
    pub fn icon(mut self, icon: impl Into<Icon>) -> Self {
        self.settings.icons.push(icon.into());
        self
    }

    /// Sets the instructions that tell the model how to use the server as a whole.
    pub fn instructions(mut self, instructions: impl Into<String>) -> Self {
        self.settings.instructions = Some(instructions.into());
        self
    }

    /// Sets the URL at which clients reach the server, such as `https://example.com/mcp`.
    ///
    /// Write it exactly as users enter it in Claude, because a widget's `domain` in Claude is derived from it.
    pub fn public_url(mut self, url: impl Into<String>) -> Self {
        self.settings.public_url = Some(url.into());
        self
    }

    /// Sets the most characters that a prompt, a list of suggestions or the result of a read-only tool may have.
    ///
    /// The default is [what every known host passes on](crate::protocol::limits::PAYLOAD_BUDGET).
    pub fn payload_budget(mut self, characters: usize) -> Self {
        self.settings.payload_budget = characters;
        self
    }

    /// Sets the largest size of a resource in bytes. The default is 16 MiB.
    pub fn resource_limit(mut self, bytes: usize) -> Self {
        self.settings.resource_limit = bytes;
        self
    }

    /// Sets the store that holds tasks. The default is a [`MemoryTaskStore`](crate::MemoryTaskStore) of 64 MiB.
    ///
    /// Replicas must share one store, such as a `SqlStore`.
    pub fn task_store(mut self, store: impl TaskStore) -> Self {
        self.settings.tasks.store = Some(Arc::new(store));
        self
    }

    /// Sets the timeout of a [long-running](crate::Tool::LONG_RUNNING) tool, whether or not it runs as a task. The
    /// default is an hour.
    pub fn task_timeout(mut self, timeout: Duration) -> Self {
        self.settings.tasks.timeout = timeout;
        self
    }

    /// Sets the minimum time for which a task's result is kept. The default is an hour.
    pub fn task_retention(mut self, retention: Duration) -> Self {
        self.settings.tasks.retention = retention;
        self
    }

    /// Sets how many calls of long-running tools may run at once in this process. The default is 64.
    ///
    /// Each caller gets [a share](crate::FairSemaphore). A call over the limit gets a tool error.
    pub fn task_concurrency(mut self, calls: usize) -> Self {
        self.settings.tasks.concurrency = calls;
        self
    }

    /// Sets how long a handler may run. The default is 60 seconds.
    ///
    /// A handler that takes longer is dropped at its next `await`, and the call fails.
    pub fn handler_timeout(mut self, timeout: Duration) -> Self {
        self.settings.handler_timeout = timeout;
        self
    }

    /// Sets the secret, of at least 32 bytes, that signs the state of a [question](crate::Context::ask).
    ///
    /// Give every replica the same key. The default is a random key, so an answer that reaches another process makes
    /// that process ask again.
    pub fn signing_key(mut self, key: impl Into<Vec<u8>>) -> Self {
        self.settings.signing_key = Some(SigningKey(key.into()));
        self
    }

    /// Adds each call's arguments to its audit event. They may be personal or secret.
    pub fn audit_arguments(mut self) -> Self {
        self.settings.audits_arguments = true;
        self
    }

    /// Sets how many requests may be in progress at once. The default is 256.
    ///
    /// Each caller gets [a share](crate::FairSemaphore). A request over the limit gets status 503, or an error on
    /// stdio.
    pub fn concurrency(mut self, requests: usize) -> Self {
        self.settings.concurrency = requests;
        self
    }

    /// Limits the rate of each caller's HTTP requests. By default there is no limit.
    ///
    /// Callers are identified by their subject, or by their address if they have not logged in. A request over the
    /// limit gets status 429 with `Retry-After`. Each replica counts separately.
    pub fn rate_limit(mut self, limit: RateLimit) -> Self {
        self.settings.rate_limit = Some(limit);
        self
    }

    /// Sets how many proxies are in front of the server, each of which appends to `X-Forwarded-For`.
    ///
    /// With the default of 0, that header is ignored.
    pub fn trusted_proxies(mut self, count: usize) -> Self {
        self.settings.trusted_proxies = count;
        self
    }

    /// Requires a login over HTTP, and uses `verifier` to identify each caller.
    ///
    /// The login is required for everything that is not [public](crate::Tool::PUBLIC). The caller must also have the
    /// [`SCOPES`](crate::Tool::SCOPES) of what they request.
    pub fn verifier(mut self, verifier: impl Verifier) -> Self {
        self.settings.verifier = Some(Arc::new(verifier));
        self
    }

    /// Declares that a caller who has `scope` also has each of `implied`, and whatever those imply.
    pub fn scope_implies(mut self, scope: &str, implied: &[&str]) -> Self {
        self.settings.implied_scopes.0.extend(implied.iter().map(|&implied| (scope.into(), implied.into())));
        self
    }

    /// Requires an OAuth bearer token as [`verifier`](Self::verifier) requires a login, and tells clients where to get
    /// one.
    ///
    /// [`OAuth::verifier`](crate::OAuth::verifier) checks the tokens, unless you have set a verifier of your own.
    #[cfg(feature = "oauth")]
    pub fn oauth(mut self, oauth: crate::OAuth) -> Self {
        self.settings.oauth = Some(oauth);
        self
    }

    /// Sets the largest size in bytes of an HTTP body, or of a line on stdio. The default is 1 MiB.
    ///
    /// A value above 1 GiB is treated as 1 GiB.
    pub fn body_limit(mut self, bytes: usize) -> Self {
        self.settings.body_limit = bytes;
        self
    }

    /// Accepts requests for this host name, such as a tunnel's.
    ///
    /// By default only loopback names are accepted, which prevents DNS rebinding.
    pub fn allow_host(mut self, host: impl Into<String>) -> Self {
        self.settings.hosts.push(host.into());
        self
    }

    /// Lets web pages of this origin, such as `https://example.com`, call the server, with CORS. By default there is
    /// no CORS, and a request from any page that is not on loopback is refused.
    #[doc(alias = "CORS")]
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.settings.origins.push(origin.into());
        self
    }
}
