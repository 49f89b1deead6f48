//! The issuer's public keys, which it may rotate at any time.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header};
use mcp_widget_protocol::Value;
use reqwest::{Client, Url, redirect};
use serde_json::json;
use tokio::sync::Mutex;

use crate::Error;
use crate::http::refusal::Refusal;

/// How long a key that has been withdrawn goes on working.
const MAX_AGE: Duration = Duration::from_secs(300);
/// Tokens with made-up key ids must not turn into a flood of fetches.
const MIN_PAUSE: Duration = Duration::from_secs(5);
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Keys {
    client: Client,
    url: Url,
    known: RwLock<Option<Arc<KeySet>>>,
    last_try: Mutex<Option<Instant>>,
}

struct KeySet {
    keys: Vec<(Value, DecodingKey)>,
    fetched: Instant,
}

impl Keys {
    pub fn new(url: Url) -> Result<Self, Error> {
        let client = Client::builder().timeout(FETCH_TIMEOUT).redirect(redirect::Policy::none()).build();
        let client = client.map_err(|error| Error::Setup(format!("cannot make a client to fetch {url}: {error}")))?;
        Ok(Self { client, url, known: RwLock::default(), last_try: Mutex::default() })
    }

    /// While the issuer is down, the keys that are known go on working.
    pub async fn find(&self, header: &Header) -> Result<Option<DecodingKey>, Refusal> {
        let current = || self.known.read().unwrap_or_else(PoisonError::into_inner).clone();
        let found = current().and_then(|set| Some((set.find(header)?, set.fetched.elapsed() < MAX_AGE)));
        let mut last_try = match (found, self.last_try.try_lock()) {
            (Some((key, true)), _) | (Some((key, false)), Err(_)) => return Ok(Some(key)),
            (_, Ok(turn)) => turn,
            (None, Err(_)) => self.last_try.lock().await,
        };
        if last_try.is_none_or(|last| last.elapsed() >= MIN_PAUSE) {
            *last_try = Some(Instant::now());
            match self.fetch().await {
                Ok(set) => *self.known.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(set)),
                Err(cause) => tracing::warn!(url = %self.url, %cause, "the issuer's keys cannot be fetched"),
            }
            *last_try = Some(Instant::now());
        }
        let message = "The issuer's keys cannot be fetched, so the token cannot be checked.";
        let unknown = || Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "no_keys", message).retry_after(MIN_PAUSE);
        Ok(current().ok_or_else(unknown)?.find(header))
    }

    async fn fetch(&self) -> Result<KeySet, Box<dyn std::error::Error + Send + Sync>> {
        let body = self.client.get(self.url.clone()).send().await?.error_for_status()?.bytes().await?;
        let document: Value = serde_json::from_slice(&body)?;
        // A shared secret that is published would let anyone sign.
        let usable = |jwk: &Value| {
            let key = DecodingKey::from_jwk(&serde_json::from_value::<Jwk>(jwk.clone()).ok()?).ok()?;
            (key.family() != AlgorithmFamily::Hmac && jwk["use"] != "enc").then(|| (jwk.clone(), key))
        };
        let keys = document["keys"].as_array().ok_or("it has no `keys`")?.iter().filter_map(usable).collect();
        Ok(KeySet { keys, fetched: Instant::now() })
    }
}

impl KeySet {
    fn find(&self, header: &Header) -> Option<DecodingKey> {
        let fits = |(jwk, key): &&(Value, DecodingKey)| {
            header.kid.as_ref().is_none_or(|id| jwk["kid"] == **id)
                && jwk.get("alg").is_none_or(|algorithm| *algorithm == json!(header.alg))
                && key.family().algorithms().contains(&header.alg)
        };
        self.keys.iter().find(fits).map(|(_, key)| key.clone())
    }
}
