//! The issuer's public keys, which it may rotate at any time.

use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header};
use mcp_widget_protocol::Value;
use reqwest::Url;
use serde_json::json;
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::issuer::{Failure, Issuer, fetch_json};
use crate::Denial;
use crate::auth::verifier::Reason;
use crate::util::text::for_log;

/// How long a key that has been withdrawn goes on working.
const MAX_AGE: Duration = Duration::from_secs(300);
/// How long a cached key goes on working while the issuer cannot be reached.
const MAX_STALE_AGE: Duration = Duration::from_secs(3600);
/// Tokens with made-up key ids must not turn into a flood of fetches.
const MIN_PAUSE: Duration = Duration::from_secs(5);
/// Shorter than the verifier's timeout, so that a cached key is still used when the issuer hangs.
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Keys {
    issuer: Issuer,
    /// The JWKS URL. Without it, each fetch looks the URL up in the issuer's metadata.
    url: Option<Url>,
    known: RwLock<Option<KeySet>>,
    last_try: Mutex<Option<FetchAttempt>>,
}

#[derive(Clone, Copy)]
struct FetchAttempt {
    end: Instant,
    has_failed: bool,
}

struct KeySet {
    keys: Vec<(Value, DecodingKey)>,
    fetched: Instant,
}

impl Keys {
    pub fn new(issuer: Issuer, url: Option<Url>) -> Self {
        Self { issuer, url, known: RwLock::default(), last_try: Mutex::default() }
    }

    /// Finds a token's key. While the issuer is down, cached keys work for a time, and any other key is "unavailable".
    pub async fn find(&self, header: &Header) -> Result<Option<DecodingKey>, Denial> {
        let mut last_try = match (self.known_key(header), self.last_try.try_lock()) {
            (Some((key, age)), _) if age < MAX_AGE => return Ok(Some(key)),
            (Some((key, _)), Err(_)) => return Ok(Some(key)),
            (_, Ok(turn)) => turn,
            (None, Err(_)) => self.last_try.lock().await,
        };
        if last_try.is_none_or(|last| last.end.elapsed() >= MIN_PAUSE) {
            // The attempt is recorded as failed first, because the request may be dropped during the fetch.
            *last_try = Some(FetchAttempt { end: Instant::now(), has_failed: true });
            let has_failed = self.refresh().await.is_err();
            *last_try = Some(FetchAttempt { end: Instant::now(), has_failed });
        }
        match self.known_key(header) {
            None if last_try.is_some_and(|last| last.has_failed) => {
                Err(Denial(Reason::Unavailable { outcome: "no_keys", cause: "the issuer's keys are unknown".into() }))
            }
            found => Ok(found.map(|(key, _)| key)),
        }
    }

    /// Returns the cached key and its age.
    fn known_key(&self, header: &Header) -> Option<(DecodingKey, Duration)> {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        known.as_ref()?.find(header, Instant::now())
    }

    async fn refresh(&self) -> Result<(), ()> {
        let fetched = timeout(FETCH_TIMEOUT, self.fetch()).await.unwrap_or_else(|late| Err(late.into()));
        let set =
            fetched.map_err(|cause| tracing::warn!(cause = for_log(&cause), "the issuer's keys cannot be fetched"))?;
        *self.known.write().unwrap_or_else(PoisonError::into_inner) = Some(set);
        Ok(())
    }

    async fn fetch(&self) -> Result<KeySet, Failure> {
        let url = match &self.url {
            Some(url) => url.clone(),
            None => self.issuer.endpoint("jwks_uri").await?,
        };
        let document = fetch_json(self.issuer.client.get(url)).await?;
        // HMAC keys are skipped, because a published shared secret would let anyone sign tokens.
        let usable = |jwk: &Value| {
            let key = DecodingKey::from_jwk(&serde_json::from_value::<Jwk>(jwk.clone()).ok()?).ok()?;
            (key.family() != AlgorithmFamily::Hmac && jwk["use"] != "enc").then(|| (jwk.clone(), key))
        };
        let keys = document["keys"].as_array().ok_or("it has no `keys`")?.iter().filter_map(usable).collect();
        Ok(KeySet { keys, fetched: Instant::now() })
    }
}

impl KeySet {
    fn find(&self, header: &Header, now: Instant) -> Option<(DecodingKey, Duration)> {
        let age = Some(now - self.fetched).filter(|&age| age < MAX_STALE_AGE)?;
        let fits = |(jwk, key): &&(Value, DecodingKey)| {
            header.kid.as_ref().is_none_or(|id| jwk["kid"] == **id)
                && jwk.get("alg").is_none_or(|algorithm| *algorithm == json!(header.alg))
                && key.family().algorithms().contains(&header.alg)
        };
        self.keys.iter().find(fits).map(|(_, key)| (key.clone(), age))
    }
}

#[cfg(test)]
mod tests {
    use jsonwebtoken::Algorithm;

    use super::*;

    #[test]
    fn a_key_that_cannot_be_fetched_again_stops_working_after_an_hour() {
        let key = DecodingKey::from_rsa_raw_components(&[1; 256], &[1, 0, 1]);
        let set = KeySet { keys: vec![(json!({}), key)], fetched: Instant::now() };
        let works_after = |minutes: u64| {
            set.find(&Header::new(Algorithm::RS256), set.fetched + Duration::from_secs(minutes * 60)).is_some()
        };
        assert_eq!([0, 59, 60].map(works_after), [true, true, false]);
    }
}
