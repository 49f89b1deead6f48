//! Asks the issuer what an opaque token stands for (RFC 7662).

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::header::{ACCEPT, CONTENT_TYPE};
use lru::LruCache;
use mcp_widget_protocol::Value;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;
use tokio::sync::OnceCell;

use super::attempts::Attempts;
use super::issuer::{Failure, Issuer, fetch_json};
use crate::Denial;
use crate::auth::verifier::Reason;
use crate::limits::owner::Owner;
use crate::util::hash::short_hash;

/// How long a token that has been revoked goes on working.
const MAX_AGE: Duration = Duration::from_secs(30);
const MAX_TOKENS: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();
const ESCAPED_IN_FORMS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Clone)]
pub(super) struct ClientSecret {
    pub id: String,
    pub secret: String,
}

impl fmt::Debug for ClientSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientSecret").field("id", &self.id).finish_non_exhaustive()
    }
}

pub(super) struct Introspection {
    issuer: Issuer,
    client: ClientSecret,
    endpoint: OnceCell<Url>,
    lookups: Mutex<Lookups>,
}

/// Lookups by the hash of their token. Active tokens have their own cache, so that junk cannot evict them.
struct Lookups {
    active: LruCache<String, Arc<Lookup>>,
    unproven: LruCache<String, Arc<Lookup>>,
    attempts: Attempts,
}

/// One call to the issuer, which all requests with its token share.
struct Lookup {
    start: Instant,
    answer: OnceCell<Value>,
}

impl Introspection {
    pub fn new(issuer: Issuer, client: ClientSecret) -> Self {
        let lookups = Lookups {
            active: LruCache::new(MAX_TOKENS),
            unproven: LruCache::new(MAX_TOKENS),
            attempts: Attempts::new(),
        };
        Self { issuer, client, endpoint: OnceCell::new(), lookups: Mutex::new(lookups) }
    }

    pub async fn describe(&self, token: &str, sender: &Owner) -> Result<Value, Denial> {
        let key = short_hash(token);
        let (lookup, was_active) = self.lookups().find(&key);
        let ask = || async {
            if !was_active {
                self.lookups().attempts.begin(sender).map_err(|wait| Denial(Reason::TooManyAttempts(wait)))?;
            }
            let answer = self.ask(token).await.map_err(Denial::unavailable)?;
            let mut lookups = self.lookups();
            if answer["active"] != true {
                lookups.active.pop(&key);
            } else if !was_active {
                lookups.attempts.succeed(sender);
                lookups.active.put(key.clone(), lookup.clone());
            }
            Ok(answer)
        };
        lookup.answer.get_or_try_init(ask).await.cloned()
    }

    async fn ask(&self, token: &str) -> Result<Value, Failure> {
        let endpoint = self.endpoint.get_or_try_init(|| self.issuer.endpoint("introspection_endpoint")).await?;
        let escape = |text| utf8_percent_encode(text, ESCAPED_IN_FORMS);
        let request = self.issuer.client.post(endpoint.clone());
        let request = request
            .basic_auth(escape(&self.client.id), Some(escape(&self.client.secret)))
            .header(ACCEPT, "application/json")
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(format!("token={}&token_type_hint=access_token", escape(token)));
        fetch_json(request).await
    }

    fn lookups(&self) -> MutexGuard<'_, Lookups> {
        self.lookups.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lookups {
    /// Returns the token's current lookup, and whether the issuer last reported the token as active.
    fn find(&mut self, key: &str) -> (Arc<Lookup>, bool) {
        let was_active = self.active.contains(key);
        let lookups = if was_active { &mut self.active } else { &mut self.unproven };
        let fresh = || Arc::new(Lookup { start: Instant::now(), answer: OnceCell::new() });
        let lookup = lookups.get_or_insert_mut(key.into(), fresh);
        if lookup.start.elapsed() >= MAX_AGE {
            *lookup = fresh();
        }
        (lookup.clone(), was_active)
    }
}
