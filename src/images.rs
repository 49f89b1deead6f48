//! The image lab's tool. The user's photo is never sent to this server.

use mcp_widget_server::{Context, Empty, Reply, ToolError};

const TEXT: &str = "The image lab is open, with a sample picture. The user can open a photo of their own in it. You see \
                    a picture only if they press \"Show to the model\". It needs a client that shows MCP Apps.";

pub async fn edit(_: Empty, _: Context) -> Result<Reply<Empty>, ToolError> {
    Ok(Reply::new(Empty {}).text(TEXT))
}
