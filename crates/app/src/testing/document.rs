//! A document's server side, for the mock host.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_data::document::{Author, Batch, Change, Log, Snapshot, to_json};
use mcp_widget_protocol::document_sync::{
    self as sync, SAVE_TOOL_PREFIX, Save, SnapshotPart, Update, WAIT_TOOL_PREFIX, Wait,
};
use mcp_widget_protocol::{Document, Value, ViewRequest, decode};
use serde_json::json;

use super::replies::{Answer, Responder};
use super::{MockHost, encode};
use crate::json::from_json;
use crate::random::random_id;
use crate::time::now;
use crate::watch::Watch;

const INTERNAL_ERROR: i32 = -32603;

/// A mock of a live document on the server.
///
/// Pass it to [`MockHost::serve`], and make the model's edits with [`edit`](Self::edit). Several hosts can serve the
/// same document, to test several views of it in one conversation.
pub struct MockDocument<D: Document>(Rc<State<D>>);

struct State<D: Document> {
    id: String,
    log: RefCell<Log<D>>,
    is_online: Cell<bool>,
    request: RefCell<Option<sync::Request>>,
    answer: Watch<Option<sync::Answer>>,
    /// Counts the events that may end a long poll.
    news: Watch<u32>,
}

impl MockHost {
    /// Answers the calls with which a view follows and saves `document`.
    pub fn serve<D: Document>(&self, document: &MockDocument<D>) {
        for prefix in [WAIT_TOOL_PREFIX, SAVE_TOOL_PREFIX] {
            let tool = [prefix, D::KIND].concat();
            let state = document.0.clone();
            let others = self.0.stubs.borrow().get(&tool).cloned();
            let responder = move |params: Value| -> LocalBoxFuture<'static, Answer> {
                match others.as_ref().filter(|_| params["arguments"]["document"] != *state.id) {
                    Some(others) => others(params),
                    None => Box::pin(state.clone().respond(prefix, params["arguments"].clone())),
                }
            };
            self.0.stubs.borrow_mut().insert(tool, Rc::new(responder) as Rc<Responder>);
        }
    }
}

impl<D: Document> MockDocument<D> {
    /// Creates a mock document with a random handle.
    pub fn new(document: D) -> Self {
        Self(Rc::new(State {
            id: format!("{}_{}", D::KIND, random_id()),
            log: RefCell::new(Log::new(Snapshot::first(document))),
            is_online: Cell::new(true),
            request: RefCell::new(None),
            answer: Watch::new(None),
            news: Watch::new(0),
        }))
    }

    /// Returns the document's handle, to put in the output of the tool that shows it.
    pub fn id(&self) -> String {
        self.0.id.clone()
    }

    /// Returns the document as the server has it.
    pub fn get(&self) -> D {
        self.0.log.borrow().head().document.clone()
    }

    /// Applies a batch of edits, as the model would.
    pub fn edit(&self, edits: impl IntoIterator<Item = D::Edit>) -> Result<(), String> {
        let change = Change::Edits(Vec::from_iter(edits));
        let prepared = self.0.log.borrow_mut().prepare(Author::Model, change).map_err(|refusal| refusal.reason)?;
        self.0.log.borrow_mut().commit(prepared);
        self.0.announce();
        Ok(())
    }

    /// Takes the mock server online or offline. While it is offline, every call fails as if the server were down.
    pub fn set_online(&self, is_online: bool) {
        self.0.is_online.set(is_online);
        self.0.announce();
    }

    /// Sends a request to a view, as a server's handler would, and waits until one answers.
    ///
    /// # Panics
    ///
    /// Panics if the answer does not match the request's output type.
    pub async fn ask<R: ViewRequest>(&self, _request: R, input: &R::Input) -> Result<R::Output, String> {
        let id = random_id();
        self.0.request.replace(Some(sync::Request { id: id.clone(), name: R::NAME.into(), input: to_json(input)? }));
        self.0.announce();
        let answer = self.0.answer.wait_for(move |answer| answer.clone().filter(|answer| answer.id == id)).await;
        self.0.request.take();
        from_json(&answer.outcome).expect("the answer fits the request's output")
    }
}

impl<D: Document> State<D> {
    fn announce(&self) {
        self.news.set(self.news.get() + 1);
    }

    async fn respond(self: Rc<Self>, prefix: &str, arguments: Value) -> Answer {
        let update = match prefix {
            _ if !self.is_online.get() => None,
            _ if arguments["document"] != *self.id => Some(Update {
                unavailable: Some(format!("There is no {} with this id.", D::KIND)),
                ..Update::default()
            }),
            SAVE_TOOL_PREFIX => Some(self.save(&decode(&arguments).expect("a view sends a `Save`"))),
            _ => self.wait(decode(&arguments).expect("a view sends a `Wait`")).await,
        };
        match update {
            Some(update) => Answer::Result(json!({ "content": [], "structuredContent": encode(&update) })),
            None => Answer::Error(INTERNAL_ERROR, "The server is not connected.".into()),
        }
    }

    fn save(&self, save: &Save) -> Update {
        for json in &save.batches {
            let Batch { id, change } = from_json(json).expect("a view sends batches");
            let mut log = self.log.borrow_mut();
            if log.decision_on(&id).is_none() {
                let prepared = log.prepare(Author::View(id.clone()), change);
                let prepared =
                    prepared.unwrap_or_else(|refusal| log.prepare_refusal(Author::View(id), &refusal.reason));
                log.commit(prepared);
            }
        }
        self.announce();
        self.entries_after(save.after)
    }

    /// Holds a long poll until there is an update. Returns `None` if the server goes offline meanwhile.
    async fn wait(&self, mut wait: Wait) -> Option<Update> {
        if let Some(answer) = wait.answers.pop() {
            self.answer.set(Some(answer));
            return Some(Update::default());
        }
        let Some(after) = wait.after else {
            let log = self.log.borrow();
            let text = to_json(log.head()).expect("the document can be sent as JSON");
            let part = SnapshotPart { revision: log.head().revision, offset: 0, text, is_last: true };
            return Some(Update { snapshot: Some(part), ..Update::default() });
        };
        let start = now();
        while self.is_online.get() {
            let is_new = |it: &sync::Request| wait.can_answer.contains(&it.name) && !wait.received.contains(&it.id);
            let update = Update { request: self.request.borrow().clone().filter(is_new), ..self.entries_after(after) };
            if update != Update::default() || wait.wait_ms == 0 {
                return Some(Update { waited_ms: (now() - start) as u32, ..update });
            }
            let seen = self.news.get();
            self.news.wait_for(move |&count| (count != seen).then_some(())).await;
        }
        None
    }

    fn entries_after(&self, revision: u64) -> Update {
        let log = self.log.borrow();
        let entries = log.entries().filter(|entry| entry.revision > revision);
        Update { entries: entries.map(|entry| to_json(entry).unwrap_or_default()).collect(), ..Update::default() }
    }
}

impl<D: Document> Clone for MockDocument<D> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<D: Document> fmt::Debug for MockDocument<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MockDocument").field("id", &self.0.id).finish_non_exhaustive()
    }
}
