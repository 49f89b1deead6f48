//! The gallery's tool.

use mcp_widget_server::{Context, Empty, Reply, ToolError};

const TEXT: &str = "The gallery shows the components of mcp-widget: tool states, cards, tabs, alerts, badges, progress, \
                    figures, buttons, links, downloads, confirmations, forms, a picker, a table, charts, a diff, a map, \
                    images and Markdown. It needs a client that shows MCP Apps.";

pub async fn show(_: Empty, _: Context) -> Result<Reply<Empty>, ToolError> {
    Ok(Reply::new(Empty {}).text(TEXT))
}
