//! One event for each call, however it ends.

use std::time::Instant;

use crate::Identity;

/// Longer than any tool's name, which a client may have made up.
const MAX_NAME_LENGTH: usize = 80;

pub(crate) fn record(tool: &str, caller: &Identity, outcome: &'static str, start: Instant, arguments: Option<&str>) {
    let end = tool.char_indices().nth(MAX_NAME_LENGTH).map_or(tool.len(), |(at, _)| at);
    let duration_ms = start.elapsed().as_micros() as f64 / 1000.0;
    tracing::info!(target: "mcp_widget::audit", tool = &tool[..end], %caller, outcome, duration_ms, arguments);
}
