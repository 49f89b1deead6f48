//! What a transport tells a call, through the request's extensions.

use std::sync::Arc;

use axum::http::request::Parts;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use tokio_util::sync::CancellationToken;

/// Fires when a server that is stopping waits no longer.
#[derive(Clone)]
pub(crate) struct Shutdown(pub CancellationToken);

/// Fires when the client cancels the call in a way that rmcp does not see.
#[derive(Clone)]
pub(crate) struct Cancellation(pub Arc<CancellationToken>);

/// The reply must be one JSON document, so no progress can go before it.
#[derive(Clone)]
pub(crate) struct JsonOnly;

pub(crate) fn find<T: Send + Sync + 'static>(request: &RequestContext<RoleServer>) -> Option<&T> {
    request.extensions.get::<T>().or_else(|| request.extensions.get::<Parts>()?.extensions.get())
}
