//! The middleware that every request passes before rmcp. It checks the origin, authenticates the caller, reads the
//! body, authorizes the request, and applies the rate and concurrency limits.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::Method;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::body::Reader;
use super::direct::Direct;
use super::login::Login;
use super::message::{Kind, Message, Messages};
use super::origins::Origins;
use super::rate_limit::{Limiter, RateLimit};
use super::refusal::Refusal;
use super::sessions::Sessions;
use super::{accept, batch};
use crate::dispatch::dispatcher::Dispatcher;
use crate::limits::owner::Owner;
use crate::limits::size::{Limits, MAX_WAITING_VIEWS};
use crate::request::audit::Audit;
use crate::request::target::{self, Target};
use crate::settings::Settings;
use crate::{Error, FairPermit, FairSemaphore, Identity};

pub(super) struct Gate {
    pub origins: Origins,
    trusted_proxies: usize,
    reader: Reader,
    requests: Budget,
    waits: Budget,
    sessions: Sessions,
    login: Option<Login>,
    dispatcher: Arc<Dispatcher>,
}

/// The rate limit and the concurrency limit for one kind of request.
struct Budget {
    limiter: Option<Limiter>,
    permits: FairSemaphore,
}

impl Budget {
    fn new(rate_limit: Option<RateLimit>, permits: usize) -> Result<Self, Error> {
        Ok(Self { limiter: rate_limit.map(Limiter::new).transpose()?, permits: FairSemaphore::new(permits) })
    }
}

/// The permits travel with the request to its handler, which may outlive the connection.
#[derive(Clone)]
struct RequestPermits {
    _permits: Arc<[FairPermit; 2]>,
}

/// What is known of a request so far.
struct RequestSummary {
    caller: Identity,
    target: Option<Target>,
    /// Whether it is ChatGPT's call of a tool.
    wants_challenge_in_result: bool,
}

impl Gate {
    pub fn new(settings: &Settings, dispatcher: Arc<Dispatcher>) -> Result<Self, Error> {
        Ok(Self {
            origins: Origins::new(settings)?,
            trusted_proxies: settings.trusted_proxies,
            reader: Reader::new(Limits::new(settings.body_limit)),
            requests: Budget::new(settings.rate_limit, settings.concurrency)?,
            waits: Budget::new(settings.rate_limit.map(RateLimit::for_waits), MAX_WAITING_VIEWS)?,
            sessions: Sessions::new(settings.concurrency, Direct::new(dispatcher.clone(), settings.cache_scope())),
            login: Login::new(settings, &dispatcher.catalog)?,
            dispatcher,
        })
    }

    /// The routes that tell a client where to get a token.
    pub fn discovery(&self) -> Router {
        self.login.as_ref().map(|login| login.discovery.clone()).unwrap_or_default()
    }

    async fn check(&self, parts: &mut Parts, body: Body, summary: &mut RequestSummary) -> Result<Messages, Refusal> {
        self.origins.check(parts)?;
        if let Some(login) = &self.login {
            let access = summary.target.as_ref().and_then(|target| self.dispatcher.catalog.access(target));
            // The verifier counts failed logins by this address.
            parts.extensions.insert(Owner::of(&summary.caller));
            match login.identify(parts, access).await {
                Ok(caller) => summary.caller = caller.at(summary.caller.address),
                Err(refusal) => return Err(self.reader.refuse(body, refusal).await),
            }
        }
        // A slow sender does not count as a request until all of its body is here.
        let (json, memory) = self.reader.read(body, &summary.caller).await?;
        let messages = match parts.method {
            Method::POST => Messages::parse(json, &parts.headers)?,
            _ => Messages::One(Message::other(json)),
        };
        summary.wants_challenge_in_result = messages.is_chatgpts_tool_call(&parts.headers);
        let permit = self.take_permit(parts, &messages, summary).map_err(|refusal| refusal.with_id(messages.id()))?;
        parts.extensions.insert(RequestPermits { _permits: Arc::new([permit, memory]) });
        parts.extensions.insert(std::mem::take(&mut summary.caller));
        Ok(messages)
    }

    fn take_permit(
        &self,
        parts: &Parts,
        messages: &Messages,
        summary: &mut RequestSummary,
    ) -> Result<FairPermit, Refusal> {
        let budget = if messages.is_wait() { &self.waits } else { &self.requests };
        // A cancellation or an answer frees capacity, so it needs no permit.
        let mut permits = 0;
        for Message { kind, id, .. } in messages.all() {
            if !matches!((kind, id), (Kind::Cancel { .. } | Kind::Answer, None)) {
                permits = 1;
                self.authorize(parts, kind, summary)?;
                budget.limiter.iter().try_for_each(|limiter| limiter.check(&summary.caller))?;
            }
        }
        budget.permits.try_acquire_many(&summary.caller, permits).ok_or_else(Refusal::busy)
    }

    fn authorize(&self, parts: &Parts, kind: &Kind, summary: &mut RequestSummary) -> Result<(), Refusal> {
        summary.target = if let Kind::Call(target) = kind { Some(target.clone()) } else { None };
        if let Some((login, target)) = self.login.as_ref().zip(summary.target.as_ref())
            && let Some(access) = self.dispatcher.catalog.access(target)
        {
            login.authorize(parts, &summary.caller, target, access)?;
        }
        Ok(())
    }

    /// Finds the client's address. Each trusted proxy appends its peer's address, and earlier entries may be forged.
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
    let start = Instant::now();
    let (mut parts, body) = request.into_parts();
    accept::complete(&mut parts);
    let header = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
    // Until the body is read, only a header can say which tool is called.
    let tool = header("mcp-name").filter(|_| header("mcp-method") == Some("tools/call"));
    let target = tool.map(|name| target::Method::CallTool.of(name));
    let caller = Identity::default().at(gate.address(&parts));
    let mut summary = RequestSummary { caller, target, wants_challenge_in_result: false };
    match gate.check(&mut parts, body, &mut summary).await {
        Ok(Messages::One(message)) => gate.sessions.forward(parts, message, next).await,
        Ok(Messages::Batch(messages)) => batch::answer(parts, messages, &gate.sessions, next).await,
        Err(refusal) => {
            if let Some(target) = &summary.target {
                let audit = Audit { target: gate.dispatcher.catalog.audited(target), start, arguments: None };
                audit.record(&summary.caller, refusal.outcome);
            }
            if summary.wants_challenge_in_result { refusal.into_tool_result() } else { refusal.into_response() }
        }
    }
}
