//! The streamable HTTP transport: rmcp's service and the shortcut in `direct`, behind the middleware in `gate`.

mod accept;
mod batch;
mod body;
mod cancellations;
mod challenge;
mod direct;
mod events;
mod gate;
mod listener;
mod login;
mod message;
#[cfg(feature = "oauth")]
mod oauth;
mod origins;
mod questions;
mod rate_limit;
mod refusal;
mod restore;
mod session_id;
mod sessions;
mod signals;

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::http::Method;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::routing::get;
use axum::{Router, middleware};
use gate::Gate;
pub use listener::serve;
#[cfg(feature = "oauth")]
pub use oauth::{OAuth, OAuthVerifier};
pub use rate_limit::RateLimit;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tower_http::CompressionLevel;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, DefaultPredicate, Predicate};
use tower_http::cors::{AllowHeaders, CorsLayer};

use crate::Error;
use crate::dispatch::dispatcher::Dispatcher;
use crate::settings::Settings;
use crate::transport::service::Service;

/// A smaller reply fits in one packet as it is.
const SMALLEST_COMPRESSED: u16 = 1400;

pub(crate) fn router(settings: &Settings, dispatcher: Arc<Dispatcher>) -> Result<Router, Error> {
    let config = StreamableHttpServerConfig::default()
        // Sessions would hold memory for every client that ever connected.
        .with_legacy_session_mode(false)
        .with_json_response(true)
        // The gate checks hosts and origins itself, before a request counts against any of its sender's limits.
        .disable_allowed_hosts()
        .disable_allowed_origins()
        .with_max_request_body_bytes(settings.body_limit);

    let service = Service::new(settings, dispatcher.clone())?;
    let gate = Arc::new(Gate::new(settings, dispatcher)?);
    let mcp = StreamableHttpService::new(move || Ok(service.clone()), Arc::new(NeverSessionManager::default()), config);
    let is_worth_it = DefaultPredicate::new().and(SizeAbove::new(SMALLEST_COMPRESSED.into()));
    let router = endpoints(settings)?
        .iter()
        .fold(Router::new(), |router, path| router.route_service(path, mcp.clone()))
        .route_layer(middleware::from_fn_with_state(gate.clone(), gate::admit))
        .route_layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(is_worth_it))
        .route("/health", get(async || "ok"))
        .merge(gate.discovery());
    if gate.origins.pages.is_empty() {
        return Ok(router);
    }
    let cors = CorsLayer::new()
        .allow_origin(gate.origins.pages.clone())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([WWW_AUTHENTICATE, RETRY_AFTER, message::SESSION_ID]);
    Ok(router.layer(cors))
}

/// Returns the paths that serve MCP: `/mcp` and the OAuth resource's path, each also with a trailing slash.
#[cfg_attr(not(feature = "oauth"), expect(unused_variables))]
fn endpoints(settings: &Settings) -> Result<BTreeSet<String>, Error> {
    let paths = std::iter::once("/mcp".to_owned());
    #[cfg(feature = "oauth")]
    let paths = paths.chain(settings.oauth.as_ref().map(OAuth::resource_path).transpose()?);
    Ok(paths.flat_map(|path| [format!("{path}/"), path]).collect())
}
