//! The flow board's tools.

use flow_contract::{Flow, FlowEdits, FlowHandle, FlowPage, Sketch};
use mcp_widget_server::protocol::TakePicture;
use mcp_widget_server::{Context, Document, Empty, Reply, ToolError};

const PAGE_BYTES: usize = 30_000;
const MAX_NAMED_MISTAKES: usize = 10;

pub async fn draw(sketch: Sketch, context: Context) -> Result<Reply<FlowHandle>, ToolError> {
    let (flow, mistakes) = sketch.to_flow();
    if !mistakes.is_empty() {
        return Err(ToolError::fields(mistakes.into_iter().take(MAX_NAMED_MISTAKES)));
    }
    let flow_id = context.create_document(&flow).await?;
    let text = format!("Drew the flow. Its flow_id is {flow_id}. Change it with edit_flow.");
    Ok(Reply::new(FlowHandle { flow_id }).text(text))
}

pub async fn show(handle: FlowHandle, context: Context) -> Result<Reply<FlowHandle>, ToolError> {
    let page = read_page(&handle.flow_id, 0, &context).await?;
    Ok(Reply::new(handle).text(page))
}

pub async fn edit(FlowEdits { flow_id, edits }: FlowEdits, context: Context) -> Result<Reply<Empty>, ToolError> {
    let edited = context.document::<Flow>(&flow_id).edit(edits).await?;
    Ok(Reply::new(Empty {}).text(edited.to_string()))
}

pub async fn read(FlowPage { flow_id, skip }: FlowPage, context: Context) -> Result<Reply<Empty>, ToolError> {
    Ok(Reply::new(Empty {}).text(read_page(&flow_id, skip, &context).await?))
}

pub async fn snapshot(FlowHandle { flow_id }: FlowHandle, context: Context) -> Result<Reply<Empty>, ToolError> {
    let picture = context.document::<Flow>(&flow_id).ask(TakePicture, &Empty {}).await?;
    Ok(Reply::new(Empty {}).text("The flow as the user sees it.").attach(picture))
}

async fn read_page(flow_id: &str, skip: usize, context: &Context) -> Result<String, ToolError> {
    let stored = context.document::<Flow>(flow_id);
    let description = stored.read().await?.describe();
    // Only a read of the whole text marks the user's changes as seen by the model, since they may be on another page.
    if skip == 0 && description.len() <= PAGE_BYTES { stored.describe().await } else { Ok(page_of(&description, skip)) }
}

/// Returns the heading, and the lines of as many nodes as fit on a page.
fn page_of(description: &str, skip: usize) -> String {
    let mut lines = description.lines();
    let mut page = lines.next().unwrap_or_default().to_owned();
    for (at, line) in lines.enumerate().skip(skip) {
        if page.len() > PAGE_BYTES {
            return format!("{page}\nFor the rest, call read_flow with skip: {at}.");
        }
        page.push('\n');
        page.push_str(line);
    }
    page
}
