//! What a handler can do with documents.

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

/// A document on the server, as one call may use it. See [`Context::document`].
pub struct StoredDocument<'a, D> {
    id: &'a str,
    request: &'a Request,
    document: PhantomData<fn() -> D>,
}

impl<S> Context<S> {
    /// Stores a new document, and gives its handle. The handle cannot be guessed. If the caller is logged in, no other
    /// user can use it, and otherwise anyone who has it can.
    pub async fn create_document<D: Document>(&self, document: &D) -> Result<String, ToolError> {
        collection::<D>(&self.request)?.create(document, &self.request.caller).await
    }

    /// The document that has the handle `id`. Each of its methods checks that it exists, and that it is the caller's.
    pub fn document<'a, D: Document>(&'a self, id: &'a str) -> StoredDocument<'a, D> {
        StoredDocument { id, request: &self.request, document: PhantomData }
    }
}

impl<D: Document> StoredDocument<'_, D> {
    /// A copy of the document as it is now.
    pub async fn read(&self) -> Result<D, ToolError> {
        let mut turn = collection::<D>(self.request)?.take_turn(self.id, self.request).await?;
        Ok(turn.loaded().log.head().document.clone())
    }

    /// Its [description](Document::describe), for the model. That counts as a look: the result of the next edit lists
    /// only what the user has changed after it.
    pub async fn describe(&self) -> Result<String, ToolError> {
        let collection = collection::<D>(self.request)?;
        let mut turn = collection.take_turn(self.id, self.request).await?;
        let read_by_model = turn.read_by_model;
        let head = turn.loaded().log.head();
        let revision = head.revision;
        let description = head.document.describe();
        if self.request.is_for_model && revision > read_by_model {
            collection.database.store().await?.note_seen_by_model(self.id, revision).await?;
        }
        Ok(description)
    }

    /// Applies all of the edits, or none if one is refused. When it returns they are stored, and open views are on their
    /// way to showing them. In a tool that only widgets call, they count as the user's.
    pub async fn edit(&self, edits: impl IntoIterator<Item = D::Edit>) -> Result<Edited, ToolError> {
        let edits = Vec::from_iter(edits);
        let count = edits.len();
        let author = if self.request.is_for_model { Author::Model } else { Author::Handler };
        let mut turn = collection::<D>(self.request)?.take_turn(self.id, self.request).await?;
        turn.count_batch()?;
        let read_by_model = turn.read_by_model;
        loop {
            let loaded = turn.loaded();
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
            if turn.append(prepared).await? {
                return Ok(Edited { count, user_changes });
            }
        }
    }

    /// Asks an open view of the document, once that shows every edit so far. It fails after 2 seconds if no view that
    /// [answers](ViewRequest) `R` is open, and after 8 if none has answered.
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
