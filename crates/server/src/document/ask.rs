//! Puts a request to the open views of a document, and waits for the first answer.

use std::time::Duration;

use mcp_widget_protocol::document_sync::Request;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::database::Database;
use crate::{SqlStore, ToolError};

/// An open view takes less time than this between two long polls.
const DELIVERY_TIMEOUT: Duration = Duration::from_secs(2);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(8);
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const MAX_INPUT_BYTES: usize = 16_000;

/// Returns the answer as JSON.
pub(super) async fn ask(
    database: &Database,
    kind: &str,
    document: &str,
    name: &str,
    input: String,
) -> Result<String, ToolError> {
    if input.len() > MAX_INPUT_BYTES {
        return Err(ToolError::new(format!("A request to a view may have {MAX_INPUT_BYTES} bytes. Ask with less.")));
    }
    let store = database.store().await?;
    let request = Request { id: Uuid::new_v4().simple().to_string(), name: name.into(), input };
    store.insert_view_request(document, &request).await?;
    database.announce(document).await;
    let outcome = wait_for_answer(store, kind, &request.id).await;
    store.remove_view_request(&request.id).await?;
    outcome
}

async fn wait_for_answer(store: &SqlStore, kind: &str, id: &str) -> Result<String, ToolError> {
    let start = Instant::now();
    loop {
        sleep(POLL_INTERVAL).await;
        let problem = match store.view_request_state(id).await? {
            (_, Some(outcome)) => return Ok(outcome),
            (false, None) if start.elapsed() > DELIVERY_TIMEOUT => "is open and in sight",
            (true, None) if start.elapsed() > ANSWER_TIMEOUT => "has answered",
            _ => continue,
        };
        return Err(ToolError::new(format!("No view of this {kind} {problem}. Show it again, or read it as text.")));
    }
}
