//! Streamable HTTP.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::net::TcpListener;

use crate::Error;
use crate::server::Settings;
use crate::service::Service;

pub(crate) const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// Decoded, a body can take a hundred times its size.
pub(crate) const BODY_LIMIT: usize = 1024 * 1024;

pub(crate) fn router(settings: &Settings, service: Service) -> Router {
    let origins = LOOPBACK_HOSTS.iter().map(|host| format!("http://{host}:*"));
    let config = StreamableHttpServerConfig::default()
        // Sessions would hold memory for every client that ever connected.
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_allowed_hosts(settings.hosts.clone())
        .with_allowed_origins(origins.chain(settings.origins.clone()))
        .with_max_request_body_bytes(settings.body_limit);
    let sessions = Arc::new(NeverSessionManager::default());
    Router::new().route_service("/mcp", StreamableHttpService::new(move || Ok(service.clone()), sessions, config))
}

/// Serves a router, such as [`Server::router`](crate::Server::router) merged with your own, until Ctrl-C. `on_ready`
/// is given the address once it is listened on, which tells the port if 0 was asked for.
pub async fn serve(router: Router, address: SocketAddr, on_ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
    let listen_error = |source| Error::Listen { address, source };
    let listener = TcpListener::bind(address).await.map_err(listen_error)?;
    on_ready(listener.local_addr().map_err(listen_error)?);
    run(listener, router).await
}

async fn run(listener: TcpListener, router: Router) -> Result<(), Error> {
    // With Nagle's algorithm, each streamed reply stalls for about 40 ms.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let interrupted = async { drop(tokio::signal::ctrl_c().await) };
    axum::serve(listener, router)
        .with_graceful_shutdown(interrupted)
        .await
        .map_err(|error| Error::Transport(error.into()))
}
