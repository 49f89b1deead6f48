//! Runs the `Verifier` and authorizes requests, on a server that has a login.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::http::request::Parts;
use futures_util::FutureExt;

use super::challenge::ChallengeBuilder;
use super::refusal::Refusal;
use crate::auth::access::{Access, AccessDenied, ImpliedScopes};
use crate::auth::verifier::{AnyVerifier, Reason};
use crate::catalog::Catalog;
use crate::dispatch::stop::Stop;
use crate::handler::tool_error::with_sources;
use crate::request::target::Target;
use crate::settings::Settings;
use crate::util::text::for_log;
use crate::{Credentials, Denial, Error, Identity};

const TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub(super) struct Login {
    verifier: Arc<dyn AnyVerifier>,
    challenges: ChallengeBuilder,
    implied_scopes: ImpliedScopes,
    /// Whether anything is public.
    admits_guests: bool,
    /// The routes that tell a client where to get a token.
    pub discovery: Router,
}

impl Login {
    /// Returns `None` for a server that has no login.
    pub fn new(settings: &Settings, catalog: &Catalog) -> Result<Option<Self>, Error> {
        let known_scopes = catalog.accesses().flat_map(|(_, access)| access.scopes.iter().copied()).collect();
        let login = |verifier, challenges, discovery| Self {
            verifier,
            challenges,
            discovery,
            implied_scopes: settings.implied_scopes.clone(),
            admits_guests: catalog.accesses().any(|(_, access)| access.is_public),
        };
        let challenges = ChallengeBuilder { known_scopes, ..ChallengeBuilder::default() };
        #[cfg(feature = "oauth")]
        if let Some(oauth) = &settings.oauth {
            let challenges = oauth.challenge_builder(challenges, least_scopes(catalog))?;
            let verifier = match settings.verifier.clone() {
                Some(verifier) => verifier,
                None => Arc::new(oauth.verifier()?),
            };
            let discovery = oauth.metadata_routes(&challenges)?;
            return Ok(Some(login(verifier, challenges, discovery)));
        }
        if let Some(verifier) = &settings.verifier {
            return Ok(Some(login(verifier.clone(), challenges, Router::new())));
        }
        match catalog.accesses().find(|(_, access)| access.has_demands()) {
            Some((guarded, _)) => Err(Error::Setup(format!(
                "{guarded} has `SCOPES` or `ROLES`, which nothing would check. Add `Server::oauth` or `Server::verifier`."
            ))),
            None => Ok(None),
        }
    }

    /// Identifies the caller. `access` holds the rules of the tool that the request's headers name, if any.
    pub async fn identify(&self, parts: &Parts, access: Option<Access>) -> Result<Identity, Refusal> {
        match self.verify(parts).await.map_err(|denial| denial.0) {
            Ok(Some(caller)) => Ok(self.implied_scopes.grant(caller)),
            Ok(None) if self.admits_guests => Ok(Identity::guest()),
            Ok(None) => Err(self.challenges.no_credentials(parts, access.unwrap_or_default().scopes)),
            Err(Reason::Invalid(reason)) => Err(self.challenges.invalid(parts, &reason)),
            #[cfg(feature = "oauth")]
            Err(Reason::TooManyAttempts(wait)) => Err(Refusal::too_many_requests(wait)),
            Err(Reason::Unavailable { outcome, cause }) => {
                tracing::warn!(cause = for_log(&with_sources(&*cause)), "a login cannot be checked");
                let message = "The login cannot be checked for now. The server's log has the cause.";
                Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, outcome, message).retry_after(RETRY_AFTER))
            }
        }
    }

    pub fn authorize(&self, parts: &Parts, caller: &Identity, target: &Target, access: Access) -> Result<(), Refusal> {
        access.check(caller).map_err(|denial| match denial {
            AccessDenied::Login => self.challenges.no_credentials(parts, access.scopes),
            AccessDenied::Scope => self.challenges.lacking_scope(parts, caller, target.method.noun(), access.scopes),
            // Another login would not help, so there is no challenge.
            AccessDenied::Permission => {
                Refusal::new(StatusCode::FORBIDDEN, denial.outcome(), Stop::from(denial).message(target))
            }
        })
    }

    async fn verify(&self, parts: &Parts) -> Result<Option<Identity>, Denial> {
        let work = AssertUnwindSafe(async { self.verifier.verify(Credentials(parts)).await }).catch_unwind();
        let outcome = tokio::time::timeout(TIMEOUT, work).await;
        let outcome = outcome.map_err(|_| Denial::unavailable("the verifier did not answer in time"))?;
        let caller = outcome.map_err(|_| Denial::unavailable("the verifier panicked"))??;
        // Such a caller would pass as the local one, who may do anything.
        if caller.as_ref().is_some_and(|caller| caller.subject().is_none_or(str::is_empty)) {
            return Err(Denial::unavailable("the verifier gave a caller with no subject. Use `Identity::new`"));
        }
        Ok(caller)
    }
}

/// Returns the smallest set of scopes that any non-public tool requires. In a tie, a read-only tool wins.
#[cfg(feature = "oauth")]
fn least_scopes(catalog: &Catalog) -> &'static [&'static str] {
    let guarded = catalog.tools.iter().filter(|tool| tool.is_authors() && !tool.access.is_public);
    let writes = |tool: &crate::catalog::ToolEntry| {
        tool.definition.annotations.as_ref().is_none_or(|hints| hints.read_only_hint != Some(true))
    };
    guarded.min_by_key(|tool| (tool.access.scopes.len(), writes(tool))).map_or(&[], |tool| tool.access.scopes)
}
