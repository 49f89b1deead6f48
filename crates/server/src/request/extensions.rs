//! Values that a transport passes to a call through the request's extensions.

use std::sync::Arc;

use mcp_widget_protocol::Value;
use tokio_util::sync::CancellationToken;

use crate::elicitation::Modes;

const MAX_CLIENT_NAME_CHARACTERS: usize = 64;

/// Fires when the client cancels the call in a way that rmcp does not see.
#[derive(Clone)]
pub(crate) struct Cancellation(pub Arc<CancellationToken>);

/// Marks a request whose reply must be a single JSON document, so that no progress can be sent before it.
#[derive(Clone)]
pub(crate) struct JsonOnly;

/// The name and capabilities that a client of the older handshake sent in `initialize`.
#[derive(Clone, Default)]
pub(crate) struct ClientHandshake {
    pub name: Option<String>,
    pub modes: Modes,
}

impl ClientHandshake {
    pub fn new(client_info: &Value, capabilities: &Value) -> Self {
        let name = client_info["name"].as_str().map(|name| name.chars().take(MAX_CLIENT_NAME_CHARACTERS).collect());
        Self { name, modes: Modes::claimed_in(capabilities) }
    }
}
