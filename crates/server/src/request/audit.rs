//! The audit log, which gets one event for each call, however the call ends.

use std::time::Instant;

use crate::Identity;
use crate::request::target::{Method, Target};

/// A client can send any name, so names are cut to this length. No valid tool name is longer.
const MAX_NAME_LENGTH: usize = 80;

/// The audit log's record of one call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditEvent {
    /// The tool's or the prompt's name, or the resource's URI as it was added.
    pub name: String,
    /// The caller's subject, or their address if they have no subject, or `local` if they have neither.
    pub caller: String,
    /// How the call ended, such as `ok`, `error`, `invalid` or `forbidden`.
    pub outcome: &'static str,
    /// The arguments as JSON, if [`Server::audit_arguments`](crate::Server::audit_arguments) is on.
    pub arguments: Option<String>,
}

/// The audit data of a call that is still running.
#[derive(Clone)]
pub(crate) struct Audit {
    pub target: Target,
    pub start: Instant,
    pub arguments: Option<String>,
}

impl Audit {
    pub fn record(&self, caller: &Identity, outcome: &'static str) {
        let Target { method, name } = &self.target;
        let end = name.char_indices().nth(MAX_NAME_LENGTH).map_or(name.len(), |(at, _)| at);
        let name = &name[..end];
        let arguments = self.arguments.as_deref();
        let duration_ms = self.start.elapsed().as_micros() as f64 / 1000.0;
        if *method == Method::CallTool {
            tracing::info!(target: "mcp_widget::audit", tool = name, %caller, outcome, duration_ms, arguments);
        } else {
            let method = method.as_str();
            tracing::info!(target: "mcp_widget::audit", method, name, %caller, outcome, duration_ms, arguments);
        }
    }

    pub fn event(&self, caller: &Identity, outcome: &'static str) -> AuditEvent {
        let name = self.target.name.clone();
        let arguments = self.arguments.clone();
        AuditEvent { name, caller: caller.to_string(), outcome, arguments }
    }
}
