//! Answers the server's requests to a view.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use mcp_widget_data::document::to_json;
use mcp_widget_protocol::ViewRequest;
use mcp_widget_protocol::document_sync::{Answer, Request, Wait};

use crate::json::from_json;
use crate::registry::{Registry, Subscription};
use crate::time::sleep;

const REMEMBERED_REQUESTS: usize = 16;

/// Runs a request's handler, and returns the answer as JSON.
type Run = dyn Fn(&str) -> LocalBoxFuture<'static, Result<String, String>>;

struct Answerer {
    name: &'static str,
    run: Box<Run>,
}

#[derive(Default)]
pub(super) struct Answers {
    answerers: Registry<Answerer>,
    /// The ids of recent requests. The server sends a request to every waiting view until one has answered.
    received: RefCell<Vec<String>>,
}

impl Answers {
    pub fn add<R: ViewRequest, F, E: Display>(&self, handler: impl Fn(R::Input) -> F + 'static) -> Subscription
    where
        F: Future<Output = Result<R::Output, E>> + 'static,
    {
        let run = move |input: &str| -> LocalBoxFuture<'static, _> {
            let work = from_json(input).map(&handler);
            Box::pin(async move {
                let output = work.ok_or("It cannot read the request.")?.await.map_err(|error| error.to_string())?;
                to_json(&Ok::<_, ()>(output))
            })
        };
        self.answerers.add(Rc::new(Answerer { name: R::NAME, run: Box::new(run) }))
    }

    pub fn any(&self) -> bool {
        self.answerers.iter().next().is_some()
    }

    /// Adds to `wait` the kinds of request that this view answers, and the requests that it has already received.
    pub fn complete(&self, wait: Wait) -> Wait {
        let can_answer = self.answerers.iter().map(|answerer| answerer.name.into()).collect();
        Wait { can_answer, received: self.received.borrow().clone(), ..wait }
    }

    pub fn answer(&self, request: Request) -> impl Future<Output = Answer> + use<> {
        let mut received = self.received.borrow_mut();
        received.insert(0, request.id.clone());
        received.truncate(REMEMBERED_REQUESTS);
        let answerer = self.answerers.iter().rfind(|answerer| answerer.name == request.name);
        let answerer = answerer.as_ref().map(Rc::downgrade).unwrap_or_default();
        async move {
            // Yielding lets the UI draw the edits that came with the request before the handler runs.
            sleep(Duration::ZERO).await;
            let outcome = match answerer.upgrade().map(|answerer| (answerer.run)(&request.input)) {
                Some(work) => work.await,
                None => Err("It no longer takes this request.".into()),
            };
            let failure = |reason| serde_json::to_string(&Err::<(), _>(reason)).unwrap_or_default();
            Answer { id: request.id, outcome: outcome.unwrap_or_else(failure) }
        }
    }
}
