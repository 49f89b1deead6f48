//! What every request passes before rmcp: who it is from, whether there is room, and whether it may.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::body::{self, Reader};
use super::rate_limit::Limiter;
use super::refusal::Refusal;
use crate::service::Service;
use crate::settings::Settings;
use crate::{Error, Identity, audit};

pub(super) struct Gate {
    trusted_proxies: usize,
    reader: Reader,
    limiter: Option<Limiter>,
    places: Arc<Semaphore>,
    #[cfg(feature = "oauth")]
    verifier: Option<super::oauth::Verifier>,
}

/// It travels with the request to its handler, which may outlast the connection.
#[derive(Clone)]
struct Held {
    _permits: Arc<(OwnedSemaphorePermit, Option<OwnedSemaphorePermit>)>,
}

/// What is known of a request so far.
struct Visit {
    caller: Identity,
    tool: Option<String>,
}

impl Gate {
    pub fn new(
        settings: &Settings,
        #[cfg_attr(not(feature = "oauth"), expect(unused))] service: Service,
    ) -> Result<Self, Error> {
        Ok(Self {
            trusted_proxies: settings.trusted_proxies,
            reader: Reader::new(settings.body_limit),
            limiter: settings.rate_limit.map(Limiter::new).transpose()?,
            places: Arc::new(Semaphore::new(settings.concurrency.min(Semaphore::MAX_PERMITS))),
            #[cfg(feature = "oauth")]
            verifier: settings.oauth.as_ref().map(|oauth| super::oauth::Verifier::new(oauth, service)).transpose()?,
        })
    }

    /// The routes that tell a client where to get a token.
    pub fn discovery(&self) -> Router {
        #[cfg(feature = "oauth")]
        if let Some(verifier) = &self.verifier {
            return verifier.metadata_routes();
        }
        Router::new()
    }

    async fn check(&self, mut parts: Parts, body: Body, visit: &mut Visit) -> Result<Request, Refusal> {
        #[cfg(feature = "oauth")]
        if let Some(verifier) = &self.verifier {
            visit.caller.claims = Some(verifier.verify(&parts.headers).await?);
        }
        // A slow sender takes no place until all of its body is here.
        let (bytes, memory) = self.reader.read(body).await?;
        if parts.method == axum::http::Method::POST {
            visit.tool = body::called_tool(&bytes)?;
        }
        #[cfg(feature = "oauth")]
        if let Some((verifier, tool)) = self.verifier.as_ref().zip(visit.tool.as_ref()) {
            verifier.authorize(&visit.caller, tool)?;
        }
        self.limiter.as_ref().map_or(Ok(()), |limiter| limiter.check(&visit.caller))?;
        let place = self.places.clone().try_acquire_owned().map_err(|_| Refusal::busy())?;
        parts.extensions.insert(Held { _permits: Arc::new((place, memory)) });
        parts.extensions.insert(std::mem::take(&mut visit.caller));
        Ok(Request::from_parts(parts, bytes.into()))
    }

    /// Each proxy appends the address that it heard from. What stands before those, the client may have made up.
    fn address(&self, parts: &Parts) -> Option<IpAddr> {
        let lists = parts.headers.get_all("x-forwarded-for").iter().rev().map(|list| list.as_bytes());
        let mut hops = lists.flat_map(|list| list.rsplit(|&byte| byte == b','));
        let reported = self.trusted_proxies.checked_sub(1).and_then(|skipped| {
            let hop = std::str::from_utf8(hops.nth(skipped)?).ok()?.trim();
            hop.parse().ok().or_else(|| hop.parse().as_ref().map(SocketAddr::ip).ok())
        });
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        reported.or(peer).map(|address| address.to_canonical())
    }
}

pub(super) async fn admit(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let (start, (parts, body)) = (Instant::now(), request.into_parts());
    let header = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
    // Until the body is read, only a header can say which tool is called.
    let tool = header("mcp-name").filter(|_| header("mcp-method") == Some("tools/call")).map(Into::into);
    let mut visit = Visit { caller: Identity { address: gate.address(&parts), claims: None }, tool };
    match gate.check(parts, body, &mut visit).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => {
            if let Some(tool) = &visit.tool {
                audit::record(tool, &visit.caller, refusal.outcome, start, None);
            }
            refusal.into_response()
        }
    }
}
