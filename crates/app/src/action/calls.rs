//! Actions that call a tool or send another request to the host.

use std::fmt;

use mcp_widget_data::Operation;
use mcp_widget_protocol::Tool;

use super::handle::{Action, Kind};
use super::run::{Attempt, Work, erase};
use crate::app::App;
use crate::call::{Call, CalledTool};
use crate::error::Error;

/// The [`Kind`] of an action that sends requests to the host, such as tool calls.
pub struct Calls<I, O>(Box<Start<I, O>>);

type Start<I, O> = dyn Fn(&App, I) -> Call<O>;

impl<I: 'static, O: 'static> Kind for Calls<I, O> {
    type Input = I;
    type Output = O;
    type Error = Error;
}

impl App {
    /// Creates an [`Action`] that calls a tool.
    ///
    /// Unless the tool's hints mark it as read-only, each call is a write. A write is sent after the widget's earlier
    /// writes have finished, and it invalidates the widget's queries.
    #[doc(alias = "mutation")]
    pub fn action<T: Tool>(&self, _tool: T) -> Action<Calls<T::Input, T::Output>> {
        let action = self.action_with(|app, input| Call::typed::<T>(&app.0, &input));
        action.engine.settings.borrow_mut().name = CalledTool::of::<T>().title;
        action
    }

    /// Creates an action for a [`Call`] that you build yourself, such as one with a timeout.
    ///
    /// The action queues its writes as [`action`](Self::action) does.
    pub fn action_with<I: 'static, O: 'static>(
        &self,
        start: impl Fn(&App, I) -> Call<O> + 'static,
    ) -> Action<Calls<I, O>> {
        let action = self.host_action(start);
        action.use_queue();
        action
    }

    /// Creates an action for requests that the host answers itself, such as a chat message.
    ///
    /// The requests are sent immediately, and are never retried.
    pub fn host_action<I: 'static, O: 'static>(
        &self,
        start: impl Fn(&App, I) -> Call<O> + 'static,
    ) -> Action<Calls<I, O>> {
        Action::new(self, Calls(Box::new(start)))
    }
}

impl<I: 'static, O: 'static> Action<Calls<I, O>> {
    /// Sends a request that runs to completion, even if another follows or the action is dropped. Use this for writes.
    pub fn send(&self, input: I) {
        let plan = self.engine.plan(&input);
        self.engine.start(self.work(input, false), plan);
    }

    /// Sends a request as [`send`](Self::send) does, and returns a future of its result.
    ///
    /// The request continues if the future is dropped.
    pub fn send_async(&self, input: I) -> impl Future<Output = Result<O, Error>> + use<I, O>
    where
        O: Clone,
    {
        let mut plan = self.engine.plan(&input);
        let outcome = Self::outcome_of(&mut plan, Error::Cancelled);
        self.engine.start(self.work(input, false), plan);
        outcome
    }

    /// Sends a request that supersedes the previous one, such as a search.
    ///
    /// The request does not wait for earlier writes. The next `replace` cancels it, and so does dropping the action.
    pub fn replace(&self, input: I) {
        let plan = self.engine.plan(&input);
        self.engine.start(self.work(input, true), plan);
    }

    fn work(&self, input: I, is_replaceable: bool) -> Work<Error> {
        let call = (self.kind.0)(&self.engine.app, input);
        let tool = call.called_tool();
        let attempt: Attempt<Error> = Box::new(move |run| {
            let call = call.clone().on_progress(move |progress| run.report(Some(progress)));
            Box::pin(async { erase(call.await) })
        });
        describe(tool, is_replaceable, attempt)
    }
}

fn describe(tool: Option<CalledTool>, is_replaceable: bool, attempt: Attempt<Error>) -> Work<Error> {
    let operation = match tool {
        None => Operation::Local,
        Some(tool) if tool.hints.read_only => Operation::Read,
        Some(_) if is_replaceable => Operation::Local,
        Some(tool) if tool.hints.idempotent => Operation::Idempotent,
        Some(_) => Operation::Once,
    };
    Work {
        name: tool.map_or("", |tool| tool.title).into(),
        operation,
        is_write: matches!(operation, Operation::Idempotent | Operation::Once),
        can_interrupt: is_replaceable || operation == Operation::Read,
        is_replaceable,
        attempt,
    }
}

impl<I, O> fmt::Debug for Calls<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calls").finish_non_exhaustive()
    }
}
