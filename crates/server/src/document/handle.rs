//! The API with which a handler creates, reads and edits documents.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use mcp_widget_data::document::{Author, Change, Refusal, to_json};
use mcp_widget_protocol::{Document, ViewRequest};

use super::ask::ask;
use super::collection::Collection;
use super::edited::{Edited, describe_user_changes};
use crate::request::info::Request;
use crate::{Context, ToolError};

/// A handle with which one call reads and edits a stored document. [`Context::document`] returns it.
///
/// ```
/// use mcp_widget_server::{Context, Document, Empty, Reply, ToolError};
///
/// async fn edit<D: Document>(id: &str, edits: Vec<D::Edit>, context: &Context) -> Result<Reply<Empty>, ToolError> {
///     let edited = context.document::<D>(id).edit(edits).await?;
///     Ok(Reply::new(Empty {}).text(edited.to_string()))
/// }
/// ```
pub struct StoredDocument<'a, D> {
    id: &'a str,
    request: &'a Request,
    document: PhantomData<fn() -> D>,
}

impl<S> Context<S> {
    /// Stores a new document and returns its handle, which cannot be guessed.
    ///
    /// If the caller is logged in, no other user can open the document. Otherwise anyone who has the handle can.
    pub async fn create_document<D: Document>(&self, document: &D) -> Result<String, ToolError> {
        collection::<D>(&self.request)?.create(document, &self.request.caller).await
    }

    /// Returns the document with the handle `id`.
    ///
    /// Nothing is checked here. Each method of the result checks that the document exists and that the caller may open
    /// it.
    pub fn document<'a, D: Document>(&'a self, id: &'a str) -> StoredDocument<'a, D> {
        StoredDocument { id, request: &self.request, document: PhantomData }
    }
}

impl<D: Document> StoredDocument<'_, D> {
    /// Returns a copy of the document's current state.
    pub async fn read(&self) -> Result<D, ToolError> {
        let mut guard = collection::<D>(self.request)?.lock(self.id, self.request).await?;
        Ok(guard.loaded().log.head().document.clone())
    }

    /// Returns the document's [description](Document::describe) for the model.
    ///
    /// This marks the document as read by the model, so the result of its next edit lists only later changes by the
    /// user.
    pub async fn describe(&self) -> Result<String, ToolError> {
        let collection = collection::<D>(self.request)?;
        let mut guard = collection.lock(self.id, self.request).await?;
        let read_by_model = guard.read_by_model;
        let head = guard.loaded().log.head();
        let revision = head.revision;
        let description = head.document.describe();
        if self.request.is_for_model && revision > read_by_model {
            collection.database.store().await?.note_seen_by_model(self.id, revision).await?;
        }
        Ok(description)
    }

    /// Applies a batch of edits atomically: if one is refused, none is applied.
    ///
    /// When this returns, the edits are stored and open views have been notified. In a tool that only widgets call, the
    /// edits count as the user's.
    pub async fn edit(&self, edits: impl IntoIterator<Item = D::Edit>) -> Result<Edited, ToolError> {
        let edits = Vec::from_iter(edits);
        let count = edits.len();
        let author = if self.request.is_for_model { Author::Model } else { Author::Handler };
        let mut guard = collection::<D>(self.request)?.lock(self.id, self.request).await?;
        guard.count_batch()?;
        let read_by_model = guard.read_by_model;
        loop {
            let loaded = guard.loaded();
            let user_changes = describe_user_changes(&loaded.log, loaded.seen_by_model(read_by_model));
            let refused = |problem: String| {
                let changes = user_changes.as_ref().map(|changes| format!("\n{changes}")).unwrap_or_default();
                ToolError::new(format!("Nothing was changed. {problem}{changes}"))
            };
            let prepared = loaded.log.prepare(author.clone(), Change::Edits(edits.clone())).map_err(|refusal| {
                let Refusal { index, reason } = refusal;
                refused(format!("Edit {} of {count} was refused: {reason}", index + 1))
            })?;
            loaded.check(&prepared).map_err(refused)?;
            if guard.append(prepared).await? {
                return Ok(Edited { count, user_changes });
            }
        }
    }

    /// Sends a [`ViewRequest`] to an open view of the document, and returns the answer.
    ///
    /// The view answers once it shows every edit so far. The request fails after 2 seconds if no view that handles `R`
    /// is open, and after 8 seconds if none has answered.
    pub async fn ask<R: ViewRequest>(&self, _request: R, input: &R::Input) -> Result<R::Output, ToolError> {
        let input = to_json(input).map_err(ToolError::internal)?;
        let collection = collection::<D>(self.request)?;
        collection.authorize(self.id, &self.request.caller).await?;
        let outcome = ask(&collection.database, D::KIND, self.id, R::NAME, input).await?;
        let outcome: Result<R::Output, String> = serde_json::from_str(&outcome).map_err(|error| {
            ToolError::new(format!("The view's answer cannot be read: {:.200}.", error.to_string()))
        })?;
        outcome.map_err(|reason| ToolError::new(format!("The view could not answer: {reason:.500}")))
    }
}

impl<D> fmt::Debug for StoredDocument<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredDocument").finish_non_exhaustive()
    }
}

fn collection<D: Document>(request: &Request) -> Result<&Collection<D>, ToolError> {
    let found = request.services.get::<Arc<Collection<D>>>();
    let advice = || format!("the server has no documents of the kind `{}`. Add them with `Server::documents`", D::KIND);
    found.map(Arc::as_ref).ok_or_else(|| ToolError::internal(advice()))
}
