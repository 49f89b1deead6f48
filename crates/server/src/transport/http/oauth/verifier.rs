use std::fmt;

use jiff::Timestamp;
use jsonwebtoken::Validation;
use mcp_widget_protocol::{JsonObject, Value};

use super::claims::{CLOCK_SKEW_SECONDS, Rules};
use super::introspection::Introspection;
use super::keys::Keys;
use crate::limits::owner::Owner;
use crate::{Credentials, Denial, Identity, Verifier};

/// A [`Verifier`] for OAuth bearer tokens. [`OAuth::verifier`](crate::OAuth::verifier) creates it.
pub struct OAuthVerifier {
    check: Check,
    rules: Rules,
}

pub(super) enum Check {
    Jwt(Keys),
    Introspection(Introspection),
}

impl Verifier for OAuthVerifier {
    async fn verify(&self, credentials: Credentials<'_>) -> Result<Option<Identity>, Denial> {
        let Some(token) = credentials.bearer() else { return Ok(None) };
        let caller = match &self.check {
            Check::Jwt(keys) => self.read_jwt(token, keys).await,
            Check::Introspection(issuer) => {
                let sender = credentials.extension().unwrap_or(&Owner::Network(None));
                self.read_answer(issuer.describe(token, sender).await?)
            }
        };
        caller.map(Some)
    }
}

impl OAuthVerifier {
    pub(super) fn new(check: Check, rules: Rules) -> Self {
        Self { check, rules }
    }

    async fn read_jwt(&self, token: &str, keys: &Keys) -> Result<Identity, Denial> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| Denial::invalid("it is not a signed JWT"))?;
        let key = keys.find(&header).await?.ok_or_else(|| Denial::invalid("the issuer has no such key"))?;
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[&self.rules.issuer]);
        validation.set_required_spec_claims(&["exp", "iss", "sub"]);
        // `Rules` checks the audience, so that opaque tokens get the same check.
        validation.validate_aud = false;
        validation.validate_nbf = true;
        validation.leeway = CLOCK_SKEW_SECONDS;
        let decoded = jsonwebtoken::decode::<JsonObject>(token, &key, &validation);
        self.rules.identity(decoded.map_err(|error| Denial::invalid(error.to_string()))?.claims)
    }

    fn read_answer(&self, answer: Value) -> Result<Identity, Denial> {
        let earliest_expiry = Timestamp::now().as_second() as f64 - CLOCK_SKEW_SECONDS as f64;
        let is_current = answer["active"] == true && answer["exp"].as_f64().is_none_or(|end| end >= earliest_expiry);
        match answer {
            Value::Object(claims) if is_current => self.rules.identity(claims),
            _ => Err(Denial::invalid("the issuer does not know it, or it has expired")),
        }
    }
}

impl fmt::Debug for OAuthVerifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OAuthVerifier").field("rules", &self.rules).finish_non_exhaustive()
    }
}
