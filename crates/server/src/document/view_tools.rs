//! The two app-only tools through which a view follows a document and saves the user's edits.

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

use mcp_widget_data::document::{Author, Batch, BatchId, Change};
use mcp_widget_protocol::document_sync::{SAVE_TOOL_PREFIX, Save, SnapshotPart, Update, WAIT_TOOL_PREFIX, Wait};
use mcp_widget_protocol::messages;
use mcp_widget_protocol::{Document, Hints, Tool, Value, Visibility};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use super::collection::Collection;
use crate::auth::access::Access;
use crate::catalog::{Registration, ToolWork};
use crate::handler::function::erase_tool;
use crate::handler::tool_error::Kind;
use crate::limits::size::decoding_cost;
use crate::settings::Settings;
use crate::{Context, Handler, SqlStore, ToolError};

const LONGEST_WAIT: Duration = Duration::from_secs(50);
const MAX_VIEW_ID_BYTES: usize = 64;
const MAX_ANSWERS: usize = 8;

struct WaitTool;

impl Tool for WaitTool {
    const NAME: &str = WAIT_TOOL_PREFIX;
    const TITLE: Option<&str> = Some("Follow changes to the");
    const DESCRIPTION: &str = "For widgets only: get the changes to a document, and wait if there are none.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = Wait;
    type Output = Update;
}

struct SaveTool;

impl Tool for SaveTool {
    const NAME: &str = SAVE_TOOL_PREFIX;
    const TITLE: Option<&str> = Some("Save your edits to the");
    const DESCRIPTION: &str = "For widgets only: save the edits that the user has made to a document.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::DESTRUCTIVE.idempotent();
    type Input = Save;
    type Output = Update;
}

struct Views<D: Document> {
    collection: Arc<Collection<D>>,
    /// The most characters of JSON text in one result. It is a third of the budget, because quoting may double the text
    /// and the result may also carry a view request.
    part_length: usize,
    longest_wait: Duration,
}

type ViewContext<D> = Context<Arc<Views<D>>>;

/// Returns the two tools for documents of type `D`, given the access rules for following and for editing.
pub(super) fn of<D: Document>(
    collection: &Arc<Collection<D>>,
    (follow, edit): (Access, Access),
    settings: &Settings,
) -> [Registration; 2] {
    let views = Arc::new(Views {
        collection: collection.clone(),
        part_length: (settings.payload_budget / 3).max(1),
        longest_wait: LONGEST_WAIT.min(settings.handler_timeout / 2),
    });
    [register::<WaitTool, D>(wait::<D>, views.clone(), follow), register::<SaveTool, D>(save::<D>, views, edit)]
}

/// Completes the contract's name and title with the document's kind.
fn register<T: Tool<Input: JsonSchema, Output: JsonSchema>, D: Document>(
    handler: impl Handler<T, Arc<Views<D>>>,
    views: Arc<Views<D>>,
    access: Access,
) -> Registration {
    let mut tool = Registration::of::<T>(None, ToolWork::Handler(erase_tool(handler, views)));
    let title = T::TITLE.map(|start| format!("{start} {}", D::KIND.replace('_', " ")));
    tool.access = access;
    tool.definition.name += D::KIND;
    tool.definition.annotations.get_or_insert_default().title.clone_from(&title);
    tool.definition.title = title;
    tool
}

async fn wait<D: Document>(wait: Wait, context: ViewContext<D>) -> Result<Update, ToolError> {
    let views = context.state();
    let work = async {
        check_format::<D>(wait.format)?;
        views.collection.authorize(&wait.document, context.caller()).await?;
        let store = views.collection.database.store().await?;
        if !wait.answers.is_empty() {
            for answer in wait.answers.iter().take(MAX_ANSWERS) {
                store.put_answer(&wait.document, answer).await?;
            }
            return Ok(Update::default());
        }
        match wait.after {
            Some(after) => wait_for_news(&wait, after, store, &context).await,
            None => Ok(Update { snapshot: Some(snapshot_part(&wait, store, &context).await?), ..Update::default() }),
        }
    };
    work.await.or_else(unavailable_if_missing)
}

async fn wait_for_news<D: Document>(
    wait: &Wait,
    after: u64,
    store: &SqlStore,
    context: &ViewContext<D>,
) -> Result<Update, ToolError> {
    let views = context.state();
    let start = Instant::now();
    let deadline = start + views.longest_wait.min(Duration::from_millis(wait.wait_ms.into()));
    // The waiter is registered before the first read, so that no change can fall between the two.
    let mut waiter = views.collection.database.waiters.add(&wait.document, store);
    loop {
        // Requests are read before entries, so that a request never arrives without the edits that preceded it.
        let mut requests = match wait.can_answer.is_empty() {
            true => Vec::new(),
            false => store.open_view_requests(&wait.document).await?,
        };
        requests.retain(|request| wait.can_answer.contains(&request.name) && !wait.received.contains(&request.id));
        let mut update = entries_after(store, &wait.document, after, views.part_length).await?;
        if let Some(request) = requests.into_iter().next().filter(|_| !update.needs_snapshot) {
            store.note_delivery(&request.id).await?;
            update.request = Some(request);
        }
        let is_over = update != Update::default()
            || tokio::select! {
                () = waiter.woken() => false,
                () = sleep_until(deadline) => true,
                () = context.cancelled() => true,
                () = context.shutting_down() => true,
            };
        if is_over {
            return Ok(Update { waited_ms: start.elapsed().as_millis() as u32, ..update });
        }
    }
}

async fn snapshot_part<D: Document>(
    wait: &Wait,
    store: &SqlStore,
    context: &ViewContext<D>,
) -> Result<SnapshotPart, ToolError> {
    let Views { collection, part_length, .. } = &**context.state();
    let part = async |revision, offset| -> Result<_, ToolError> {
        let text = store.snapshot_part(&wait.document, revision, offset, *part_length).await?;
        Ok(text.map(|text| SnapshotPart { revision, offset, is_last: text.chars().count() < *part_length, text }))
    };
    if let Some(revision) = wait.snapshot
        && let Some(next) = part(revision, wait.offset).await?
    {
        return Ok(next);
    }
    let mut guard = collection.lock(&wait.document, &context.request).await?;
    let loaded = guard.loaded();
    loaded.checkpoint(store, context.caller()).await?;
    let missing = || ToolError::new(messages::DOCUMENT_BUSY);
    let first = part(loaded.snapshot_revision.ok_or_else(missing)?, 0).await?.ok_or_else(missing)?;
    if !first.is_last {
        store.pin_snapshot(&wait.document, first.revision).await?;
    }
    Ok(first)
}

async fn save<D: Document>(save: Save, context: ViewContext<D>) -> Result<Update, ToolError> {
    let views = context.state();
    let work = async {
        check_format::<D>(save.format)?;
        let mut guard = views.collection.lock(&save.document, &context.request).await?;
        for json in &save.batches {
            let id = decode_id(json)?;
            let change = decode_change::<D>(json);
            // The loop repeats when another replica has stored an entry first. That entry may be this same batch.
            while guard.loaded().log.decision_on(&id).is_none() {
                guard.count_batch()?;
                let loaded = guard.loaded();
                let author = Author::View(id.clone());
                let prepared = change.clone().and_then(|change| {
                    let prepared = loaded.log.prepare(author.clone(), change).map_err(|refusal| refusal.reason)?;
                    loaded.check(&prepared).map(|()| prepared)
                });
                let prepared = prepared.unwrap_or_else(|reason| loaded.log.prepare_refusal(author, &reason));
                guard.append(prepared).await?;
            }
        }
        drop(guard);
        entries_after(views.collection.database.store().await?, &save.document, save.after, views.part_length).await
    };
    work.await.or_else(unavailable_if_missing)
}

fn decode_id(batch: &str) -> Result<BatchId, ToolError> {
    #[derive(Deserialize)]
    struct Named {
        id: BatchId,
    }
    let id = serde_json::from_str(batch).ok().map(|Named { id }| id).filter(|id| id.view.len() <= MAX_VIEW_ID_BYTES);
    let problem = format!("each must be JSON with an `id`, whose `view` has up to {MAX_VIEW_ID_BYTES} bytes");
    id.ok_or_else(|| ToolError::fields([("batches", problem)]))
}

/// An error refuses this batch alone, so that the view's later ones go through.
fn decode_change<D: Document>(batch: &str) -> Result<Change<D::Edit>, String> {
    // The request's own limit on JSON values counted this whole string as one value.
    decoding_cost(batch.as_bytes())?;
    let decoded =
        serde_json::from_str(batch).ok().and_then(|batch: Batch<Value>| batch.change.upgrade::<D>(D::VERSION));
    decoded.ok_or_else(|| messages::EDIT_UNREADABLE.into())
}

async fn entries_after(store: &SqlStore, document: &str, after: u64, max_bytes: usize) -> Result<Update, ToolError> {
    // Each entry also needs two quotes and a comma.
    let fits = |entries: &Vec<String>| entries.iter().map(|entry| entry.len() + 3).sum::<usize>() <= max_bytes;
    let entries = store.entries_after(document, after).await?.filter(fits);
    Ok(Update { needs_snapshot: entries.is_none(), entries: entries.unwrap_or_default(), ..Update::default() })
}

fn check_format<D: Document>(format: u32) -> Result<(), ToolError> {
    let kind = D::KIND;
    match format.cmp(&D::VERSION) {
        Ordering::Equal => Ok(()),
        Ordering::Less => Err(ToolError::not_found(messages::fill(messages::SERVER_UPDATED, &[kind]))),
        // During a deployment, the next call may reach a replica that is up to date.
        Ordering::Greater => Err(ToolError::new(messages::SERVER_UPDATING)),
    }
}

/// Reports a missing document as a result and not as an error, because a view would retry an error forever.
fn unavailable_if_missing(error: ToolError) -> Result<Update, ToolError> {
    match error.0 {
        Kind::NotFound(reason) => Ok(Update { unavailable: Some(reason), ..Update::default() }),
        other => Err(ToolError(other)),
    }
}
