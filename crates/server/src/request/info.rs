//! What is known of a request beside its arguments, whether it comes from a client, a task or a test.

use std::future::pending;
use std::sync::Arc;

use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap};
use futures_util::future::BoxFuture;
use mcp_widget_protocol::{EXTENSION_ID, JsonObject, Progress, Value};
use rmcp::RoleServer;
use rmcp::model::{ProgressNotificationParam, ProgressToken, ProtocolVersion, TASKS_EXTENSION_ID};
use rmcp::service::RequestContext;
use tokio_util::sync::CancellationToken;

use crate::Identity;
use crate::elicitation::{ClientChannel, Elicitor, Modes};
use crate::request::audit::AuditEvent;
use crate::request::extensions::{Cancellation, ClientHandshake, JsonOnly};
use crate::request::shutdown::Shutdown;
use crate::request::withheld_error::WithheldError;

// The keys of `_meta` in which a client of MCP 2026-07-28 describes itself.
pub(crate) const PROTOCOL_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
pub(crate) const CLIENT_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";

pub(crate) type OnProgress = Arc<dyn Fn(Progress) -> BoxFuture<'static, ()> + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub caller: Identity,
    pub client: Arc<Client>,
    pub modes: Modes,
    /// Asks questions while the call waits. Without it, a question ends the request, and the client repeats the request
    /// with the answer.
    pub elicitor: Option<Arc<dyn Elicitor>>,
    pub on_progress: Option<OnProgress>,
    /// Receives the audit event, in addition to the log.
    pub on_audit: Option<Arc<dyn Fn(AuditEvent) + Send + Sync>>,
    pub cancellation: CancellationToken,
    pub shutdown: Shutdown,
    pub withheld_error: WithheldError,
    /// The extensions of an HTTP request. They hold its concurrency permits for as long as the handler runs.
    pub extensions: Option<Arc<Extensions>>,
    /// The state that optional features provide to handlers, keyed by type.
    pub services: Arc<Extensions>,
    /// Whether it is the call of a tool whose result the model reads.
    pub is_for_model: bool,
}

#[derive(Default)]
pub(crate) struct Client {
    pub name: Option<String>,
    pub meta: JsonObject,
    pub headers: HeaderMap,
    pub has_apps: Option<bool>,
    pub has_tasks: bool,
    /// Whether it speaks MCP 2026-07-28 or later.
    pub is_modern: bool,
}

/// What a transport knows of a request.
#[derive(Default)]
pub(crate) struct Arrival {
    pub meta: JsonObject,
    pub http: Option<Parts>,
    /// The extensions of a request over stdio.
    pub stdio: rmcp::model::Extensions,
    /// Whether the client of a stdio session named MCP Apps in its handshake. Over HTTP that is not kept.
    pub session_has_apps: Option<bool>,
    pub is_modern: bool,
    pub on_progress: Option<OnProgress>,
    pub cancellation: CancellationToken,
}

impl Request {
    pub fn from_rmcp(mut request: RequestContext<RoleServer>) -> Self {
        let http = request.extensions.remove::<Parts>();
        let capabilities = http.is_none().then(|| request.client_capabilities()).flatten();
        let extensions = capabilities.map(|capabilities| capabilities.extensions.unwrap_or_default());
        let first_modern = ProtocolVersion::V_2026_07_28;
        Self::new(Arrival {
            session_has_apps: extensions.map(|extensions| extensions.contains_key(EXTENSION_ID)),
            is_modern: request.protocol_version().is_some_and(|version| version.as_str() >= first_modern.as_str()),
            on_progress: progress_notifier(&request),
            meta: request.meta.0.0,
            http,
            stdio: request.extensions,
            cancellation: request.ct,
        })
    }

    pub fn new(arrival: Arrival) -> Self {
        let Arrival { meta, http, stdio, session_has_apps, is_modern, on_progress, cancellation } = arrival;
        let (headers, http) = http.map(|parts| (parts.headers, parts.extensions)).unzip();
        let extensions = TransportExtensions { stdio: &stdio, http: http.as_ref() };
        let claimed = meta.get(CLIENT_CAPABILITIES);
        let has_extension = |id: &str| claimed.map(|claimed| claimed["extensions"].get(id).is_some());

        let (handshake, channel) = match claimed {
            Some(claimed) => (ClientHandshake::new(meta.get(CLIENT_INFO).unwrap_or(&Value::Null), claimed), None),
            None => (
                extensions.find::<ClientHandshake>().cloned().unwrap_or_default(),
                extensions.find::<ClientChannel>().cloned(),
            ),
        };
        let has_apps = has_extension(EXTENSION_ID).or(session_has_apps);
        let has_tasks = is_modern && has_extension(TASKS_EXTENSION_ID) == Some(true);

        Self {
            caller: extensions.find().cloned().unwrap_or_default(),
            modes: if claimed.is_some() || channel.is_some() { handshake.modes } else { Modes::default() },
            elicitor: channel.map(|channel| Arc::new(channel) as Arc<dyn Elicitor>),
            on_progress: on_progress.filter(|_| extensions.find::<JsonOnly>().is_none()),
            on_audit: None,
            shutdown: extensions.find().cloned().unwrap_or_default(),
            withheld_error: extensions.find().cloned().unwrap_or_default(),
            cancellation,
            client: Arc::new(Client {
                name: handshake.name,
                meta,
                headers: headers.unwrap_or_default(),
                has_apps,
                has_tasks,
                is_modern,
            }),
            extensions: http.map(Arc::new),
            services: Arc::default(),
            is_for_model: false,
        }
    }

    /// Completes when a shutdown's grace period ends. Until then it forwards a cancellation that came in another
    /// request. The transport also cancels the call when it replies, which stops blocking work.
    pub async fn shut_down(&self) {
        let pass_on_cancellation = async {
            if let Some(Cancellation(token)) = self.extensions.as_ref().and_then(|extensions| extensions.get()) {
                token.cancelled().await;
                self.cancellation.cancel();
            }
            pending().await
        };
        self.shutdown.deadline.run_until_cancelled(pass_on_cancellation).await.unwrap_or_default()
    }
}

/// The two places where a transport may put its extensions.
struct TransportExtensions<'a> {
    stdio: &'a rmcp::model::Extensions,
    http: Option<&'a Extensions>,
}

impl<'a> TransportExtensions<'a> {
    fn find<T: Send + Sync + 'static>(&self) -> Option<&'a T> {
        self.stdio.get().or_else(|| self.http?.get())
    }
}

fn progress_notifier(request: &RequestContext<RoleServer>) -> Option<OnProgress> {
    let token = request.meta.get_progress_token()?;
    let peer = request.peer.clone();
    Some(Arc::new(move |progress| {
        let report = progress_report(token.clone(), progress);
        let peer = peer.clone();
        // A client that has gone needs no report.
        Box::pin(async move { _ = peer.notify_progress(report).await })
    }))
}

pub(crate) fn progress_report(token: ProgressToken, progress: Progress) -> ProgressNotificationParam {
    let mut report = ProgressNotificationParam::new(token, progress.progress);
    report.total = progress.total;
    report.message = progress.message;
    report
}
