//! The public [`Action`] handle, with the settings that all kinds of action share.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use futures_channel::oneshot;
use mcp_widget_data::Scope;
use mcp_widget_protocol::Tool;

use super::engine::{Engine, Outcome, Plan};
use super::queued::queueing;
use super::run::{ActionError, ActionStatus};
use crate::app::App;
use crate::data::read::patch;
use crate::watch::Watch;

/// The kind of work that an [`Action`] runs.
///
/// The kinds are [`Calls`](super::Calls), [`Tasks`](super::Tasks), [`Uploads`](super::Uploads),
/// [`Downloads`](super::Downloads) and, with the `jobs` feature, `Jobs`.
pub trait Kind: 'static {
    /// The input of one run.
    type Input: 'static;
    /// The output of a run that succeeds.
    type Output: 'static;
    /// The error of a run that fails.
    type Error: ActionError;
}

/// A repeatable operation, such as a write to the server, with its status and callbacks.
///
/// Create one with [`App::action`]. Each use of the action is called a run. Clones refer to the same action.
///
/// When the last handle is dropped, its writes still run to completion, and its searches and jobs are cancelled.
///
/// ```no_run
/// # use mcp_widget::{App, Empty, Tool};
/// # struct EmptyCart;
/// # impl Tool for EmptyCart {
/// #     const NAME: &str = "empty_cart"; const DESCRIPTION: &str = ""; type Input = Empty; type Output = Empty;
/// # }
/// # fn show(_: &str) {}
/// let empty = App::connect().action(EmptyCart);
/// empty.on_error(|error| show(&error.to_string()));
/// empty.send(Empty {});
/// ```
#[doc(alias = "mutation")]
pub struct Action<K: Kind> {
    pub(super) engine: Rc<Engine<K::Error>>,
    pub(super) kind: Rc<K>,
    _releaser: Rc<DropGuard<K::Error>>,
}

/// Tells the engine when the last handle is dropped. Runs also hold the engine, so its own `Drop` would be too late.
struct DropGuard<E: ActionError>(Rc<Engine<E>>);

impl<E: ActionError> Drop for DropGuard<E> {
    fn drop(&mut self) {
        self.0.release();
    }
}

impl<K: Kind> Action<K> {
    pub(super) fn new(app: &App, kind: K) -> Self {
        let engine = Engine::new(app);
        Self { _releaser: Rc::new(DropGuard(engine.clone())), engine, kind: Rc::new(kind) }
    }

    /// Returns a watch of the action's pending state, progress and error.
    pub fn status(&self) -> Watch<ActionStatus<K::Error>> {
        self.engine.status.clone()
    }

    /// Cancels every run that can still be stopped.
    ///
    /// That covers a queued write, a read, a job, and an upload before its last step. For a task, the server is asked
    /// to stop it. A write that has already been sent stays pending, and its outcome is shown.
    #[doc(alias = "abort")]
    pub fn cancel(&self) {
        self.engine.cancel();
    }

    /// Clears the last result and error, so that they do not come back after a remount either.
    pub fn clear(&self) {
        self.engine.clear();
    }

    /// Calls `handle` with the output of each run that succeeds.
    pub fn on_success(&self, handle: impl Fn(&K::Output) + 'static) {
        self.add_callback(move |outcome| borrowed::<K>(outcome).into_iter().for_each(&handle));
    }

    /// Calls `handle` with the error of each run that fails.
    pub fn on_error(&self, handle: impl Fn(&K::Error) + 'static) {
        self.mark_errors_handled();
        self.add_callback(move |outcome| outcome.as_ref().err().into_iter().for_each(&handle));
    }

    /// Calls `handle` with the input and the outcome of each run that ends, unless it was cancelled.
    pub fn on_settled(&self, handle: impl Fn(&K::Input, Result<&K::Output, &K::Error>) + 'static)
    where
        K::Input: Clone,
    {
        self.mark_errors_handled();
        let handle = Rc::new(handle);
        self.add_planner(move |input, plan| {
            let handle = handle.clone();
            plan.callbacks.push(Rc::new(move |outcome| handle(&input, borrowed::<K>(outcome))));
        });
    }

    /// Passes the outcome of the latest run to `keep` by value, or `None` when the action is cleared.
    ///
    /// `keep` runs after the other callbacks. An action has only one such callback, so a second call replaces it.
    pub fn on_result(&self, keep: impl Fn(Option<Result<K::Output, K::Error>>) + 'static) {
        let typed = |outcome: Outcome<K::Error>| outcome.map(|output| *output.downcast().expect(OWN_OUTPUT));
        self.engine.settings.borrow_mut().on_result = Some(Rc::new(move |outcome| keep(outcome.map(typed))));
    }

    /// Declares that the widget itself shows the error in the action's [`status`](Self::status).
    ///
    /// Otherwise, a failed write that no callback handles is added to [`App::write_failures`].
    pub fn mark_errors_handled(&self) {
        self.engine.handles_errors.set(true);
    }

    /// Applies an optimistic update to the cached outputs of `query` when a run starts.
    ///
    /// `update` receives the run's input, the query's input and the output to change. If the run fails, only its own
    /// change is rolled back. The action also [refreshes](Self::refreshes) `query`.
    ///
    /// `update` runs while the cache is borrowed, so it must not read a query or start an action.
    #[doc(alias = "optimistic")]
    pub fn updates<Q>(&self, query: Q, update: impl Fn(&K::Input, &Q::Input, &mut Q::Output) + 'static)
    where
        Q: Tool<Output: Clone>,
        K::Input: Clone,
    {
        self.refreshes(query);
        let update = Rc::new(update);
        self.add_planner(move |input, plan| {
            let update = update.clone();
            plan.patches.push(patch::<Q>(move |asked, output| update(&input, asked, output)));
        });
    }

    /// Invalidates the cached outputs of `query` after each run, whether or not the run succeeds.
    ///
    /// By default, a write invalidates all queries.
    #[doc(alias = "invalidate")]
    pub fn refreshes<Q: Tool>(&self, _query: Q) {
        self.use_queue();
        self.engine.settings.borrow_mut().refreshes.get_or_insert(Scope::NONE).add(Q::NAME);
    }

    /// Turns off invalidation, for a write that changes nothing that the widget shows.
    pub fn refreshes_nothing(&self) {
        self.engine.settings.borrow_mut().refreshes = Some(Scope::NONE);
    }

    /// Puts the action's writes in a named queue, so that they are ordered only with the other writes of that queue.
    ///
    /// By default, all writes of a widget share one queue.
    pub fn queue(&self, name: &str) {
        self.engine.settings.borrow_mut().lane = Some(name.into());
    }

    /// Sends each write immediately, without waiting for any other write.
    pub fn concurrent(&self) {
        self.engine.settings.borrow_mut().lane = None;
    }

    /// Sets the number of retries after a transient failure. The default is 3.
    ///
    /// Retries apply to reads, idempotent calls, and the parts of an upload or a download.
    pub fn retries(&self, count: u32) {
        self.engine.settings.borrow_mut().retries = count;
    }

    pub(super) fn use_queue(&self) {
        let queueing = queueing(&self.engine.app);
        self.engine.settings.borrow_mut().queueing = Some(queueing);
    }

    /// Returns a future of the run's outcome. If the run is cancelled, the future resolves to the error `cancelled`.
    pub(super) fn outcome_of(
        plan: &mut Plan<K::Error>,
        cancelled: K::Error,
    ) -> impl Future<Output = Result<K::Output, K::Error>> + use<K>
    where
        K::Output: Clone,
    {
        let (sender, receiver) = oneshot::channel();
        plan.awaiter =
            Some(Box::new(|outcome| sender.send(borrowed::<K>(outcome).cloned().map_err(Clone::clone)).is_ok()));
        async { receiver.await.unwrap_or(Err(cancelled)) }
    }

    fn add_callback(&self, callback: impl Fn(&Outcome<K::Error>) + 'static) {
        self.engine.settings.borrow_mut().callbacks.push(Rc::new(callback));
    }

    fn add_planner(&self, planner: impl Fn(K::Input, &mut Plan<K::Error>) + 'static)
    where
        K::Input: Clone,
    {
        // A task that was started before a remount has no input.
        let typed = move |input: &dyn Any, plan: &mut Plan<K::Error>| {
            if let Some(input) = input.downcast_ref::<K::Input>() {
                planner(input.clone(), plan);
            }
        };
        self.engine.settings.borrow_mut().planners.push(Rc::new(typed));
    }
}

const OWN_OUTPUT: &str = "a run gives its action's output";

fn borrowed<K: Kind>(outcome: &Outcome<K::Error>) -> Result<&K::Output, &K::Error> {
    outcome.as_ref().map(|output| output.downcast_ref().expect(OWN_OUTPUT))
}

impl<K: Kind> Clone for Action<K> {
    fn clone(&self) -> Self {
        Self { engine: self.engine.clone(), kind: self.kind.clone(), _releaser: self._releaser.clone() }
    }
}

impl<K: Kind> fmt::Debug for Action<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Action").field("is_pending", &self.engine.is_pending()).finish_non_exhaustive()
    }
}
