use std::cell::RefCell;
use std::fmt;

use leptos::prelude::*;
use mcp_widget::action::{Action, ActionError, ActionStatus, Calls, Kind};
use mcp_widget::protocol::Progress;
use mcp_widget::{Error, Tool, Watch};
use send_wrapper::SendWrapper;

use crate::reactive::{Stored, hold};

/// A repeatable operation whose status is exposed as signals: a call, a task, an upload, a download or a job.
///
/// Hooks such as [`use_call_tool`](crate::use_call_tool) return one. Each use of the action is called a run. The handle
/// is `Copy`, and you can pass its signals directly to components.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view(trip: TripRequest, notice: RwSignal<Option<String>>) -> impl IntoView {
/// let book = use_call_tool(BookTrip).on_success(move |booking| notice.set(Some(booking.booking_id.clone())));
/// view! {
///     <Button busy=book.pending() on_press=move || book.send(trip.clone())>"Book"</Button>
///     <ErrorAlert error=book.error() />
/// }
/// # }
/// ```
///
/// The callbacks run only while the component is mounted. Writes run to completion even after it is removed.
#[doc(alias = "mutation")]
pub struct WidgetAction<K: Kind> {
    action: Stored<SendWrapper<Action<K>>>,
    status: Status<K::Error>,
    result: RwSignal<Option<Result<K::Output, K::Error>>>,
}

/// An action that sends requests with input `I` through the host, and receives output `O`.
pub type HostAction<I, O> = WidgetAction<Calls<I, O>>;

/// An action's status, with a trigger for each field, so that progress does not redraw a view of the error.
struct Status<E> {
    watch: Stored<SendWrapper<Watch<ActionStatus<E>>>>,
    pending_changed: Trigger,
    progress_changed: Trigger,
    error_changed: Trigger,
}

impl<K: Kind<Output: Send + Sync, Error: Send + Sync>> WidgetAction<K> {
    pub(crate) fn new(action: Action<K>) -> Self {
        let result = RwSignal::new(None);
        action.on_result(move |outcome| drop(result.try_set(outcome)));
        Self { status: Status::follow(action.status()), action: Stored::new(SendWrapper::new(action)), result }
    }

    /// Returns a signal that is true while any run is queued or in progress.
    pub fn pending(&self) -> Signal<bool> {
        self.status.pending()
    }

    /// Returns a signal of the combined progress of the active runs, if they have reported any.
    pub fn progress(&self) -> Signal<Option<Progress>> {
        let status = self.status;
        Signal::derive(move || status.read(status.progress_changed)?.progress)
    }

    /// Returns a signal of the progress from 0 to 1, for a [`Progress`](crate::Progress) bar.
    ///
    /// The signal is `None` if the progress has no total.
    pub fn fraction(&self) -> Signal<Option<f64>> {
        let status = self.status;
        Signal::derive(move || {
            let Progress { progress, total, .. } = status.read(status.progress_changed)?.progress?;
            Some((progress / total.filter(|&total| total > 0.0)?).clamp(0.0, 1.0))
        })
    }

    /// Returns a signal of the error of a run that failed since the action was last started.
    ///
    /// A later successful write does not clear the error. Calling this marks the action's errors as handled, so the
    /// widget must show them.
    pub fn error(&self) -> Signal<Option<K::Error>> {
        self.with(Action::mark_errors_handled);
        self.status.error()
    }

    /// Returns a signal of the latest outcome, which stays while the next run is in progress.
    ///
    /// Use this to read a large output by reference. Calling it marks the action's errors as handled, so the widget
    /// must show them.
    pub fn result(&self) -> Signal<Option<Result<K::Output, K::Error>>> {
        self.with(Action::mark_errors_handled);
        self.result.into()
    }

    /// Returns a signal of a clone of the latest output, or `None` if the latest run failed.
    pub fn output(&self) -> Signal<Option<K::Output>>
    where
        K::Output: Clone,
    {
        let result = self.result;
        Signal::derive(move || result.try_read()?.as_ref()?.as_ref().ok().cloned())
    }

    /// Cancels every run that can still be stopped. See [`Action::cancel`].
    pub fn cancel(&self) {
        self.with(Action::cancel);
    }

    /// Clears the last result and error, so that they do not come back after a remount either.
    pub fn clear(&self) {
        self.with(Action::clear);
    }

    /// Calls `handle` with the output of each run that succeeds, even if a later run has started.
    #[must_use]
    pub fn on_success(self, handle: impl Fn(&K::Output) + 'static) -> Self {
        self.configure(|action| action.on_success(move |output| untrack(|| handle(output))))
    }

    /// Calls `handle` with the error of each run that fails, even if a later run has started.
    #[must_use]
    pub fn on_error(self, handle: impl Fn(&K::Error) + 'static) -> Self {
        self.configure(|action| action.on_error(move |error| untrack(|| handle(error))))
    }

    /// Calls `handle` with the input and the outcome of each run that ends, unless it was cancelled.
    #[must_use]
    pub fn on_settled(self, handle: impl Fn(&K::Input, Result<&K::Output, &K::Error>) + 'static) -> Self
    where
        K::Input: Clone,
    {
        self.configure(|action| action.on_settled(move |input, outcome| untrack(|| handle(input, outcome))))
    }

    /// Applies an optimistic update to the cached outputs of `query` when a run starts.
    ///
    /// `update` receives the run's input, the query's input and the output to change. If the run fails, only its own
    /// change is rolled back. The action also [refreshes](Self::refreshes) `query`.
    ///
    /// `update` runs while the cache is borrowed, so it must not read a query or start an action.
    ///
    /// ```
    /// # use mcp_widget_leptos::*; use widget_contracts::tickets::*;
    /// # fn component() {
    /// let change = use_call_tool(ChangeTickets)
    ///     .updates(ListTickets, |changes, _, page| changes.apply_to(&mut page.tickets))
    ///     .refreshes(GetTicket);
    /// # }
    /// ```
    #[must_use]
    #[doc(alias = "optimistic")]
    pub fn updates<Q>(self, query: Q, update: impl Fn(&K::Input, &Q::Input, &mut Q::Output) + 'static) -> Self
    where
        Q: Tool<Output: Clone>,
        K::Input: Clone,
    {
        self.configure(|action| action.updates(query, update))
    }

    /// Invalidates the cached outputs of `query` after each run, whether or not the run succeeds.
    ///
    /// By default, a write invalidates all queries.
    #[must_use]
    #[doc(alias = "invalidate")]
    pub fn refreshes<Q: Tool>(self, query: Q) -> Self {
        self.configure(|action| action.refreshes(query))
    }

    /// Turns off invalidation, for a write that changes nothing that the widget shows.
    #[must_use]
    pub fn refreshes_nothing(self) -> Self {
        self.configure(Action::refreshes_nothing)
    }

    /// Puts the action's writes in a named queue, so that they are ordered only with the other writes of that queue.
    ///
    /// By default, all writes of a widget share one queue.
    #[must_use]
    pub fn queue(self, name: &str) -> Self {
        self.configure(|action| action.queue(name))
    }

    /// Sends each write immediately, without waiting for any other write.
    #[must_use]
    pub fn concurrent(self) -> Self {
        self.configure(Action::concurrent)
    }

    /// Sets the number of retries after a transient failure. The default is 3.
    ///
    /// Retries apply to reads, idempotent calls, and the parts of an upload or a download.
    #[must_use]
    pub fn retries(self, count: u32) -> Self {
        self.configure(|action| action.retries(count))
    }

    /// Runs `act` on the action. Returns `None` once the component is removed.
    pub(crate) fn with<R>(&self, act: impl FnOnce(&Action<K>) -> R) -> Option<R> {
        let action = self.action.try_read()?;
        Some(untrack(|| act(&action)))
    }

    pub(crate) fn configure(self, change: impl FnOnce(&Action<K>)) -> Self {
        self.with(change);
        self
    }
}

impl<I: 'static, O: Send + Sync + 'static> HostAction<I, O> {
    /// Sends a request that runs to completion, even if another follows or the component is removed.
    ///
    /// Use this for writes.
    pub fn send(&self, input: impl Into<I>) {
        self.with(|action| action.send(input.into()));
    }

    /// Sends a request as [`send`](Self::send) does, and returns a future of its result.
    ///
    /// The request continues if the future is dropped.
    pub fn send_async<V: Into<I>>(&self, input: V) -> impl Future<Output = Result<O, Error>> + use<I, O, V>
    where
        O: Clone,
    {
        let outcome = self.with(|action| action.send_async(input.into()));
        async { outcome.ok_or(Error::Closed)?.await }
    }

    /// Sends a request that supersedes the previous one, such as a search.
    ///
    /// The request is cancelled by the next `replace`, by [`cancel`](Self::cancel), and when the component is removed.
    pub fn replace(&self, input: impl Into<I>) {
        self.with(|action| action.replace(input.into()));
    }
}

impl<E: ActionError + Send + Sync> Status<E> {
    fn follow(watch: Watch<ActionStatus<E>>) -> Self {
        let status = Self {
            watch: Stored::new(SendWrapper::new(watch.clone())),
            pending_changed: Trigger::new(),
            progress_changed: Trigger::new(),
            error_changed: Trigger::new(),
        };
        let last = RefCell::new(watch.get());
        hold(watch.on_change(move |next| {
            let last = last.replace(next.clone());
            let parts = [
                (status.pending_changed, last.is_pending != next.is_pending),
                (status.progress_changed, last.progress != next.progress),
                (status.error_changed, last.error != next.error),
            ];
            for (trigger, _) in parts.iter().filter(|(_, has_changed)| *has_changed) {
                trigger.notify();
            }
        }));
        status
    }

    fn read(self, trigger: Trigger) -> Option<ActionStatus<E>> {
        trigger.track();
        Some(self.watch.try_read()?.get())
    }

    fn pending(self) -> Signal<bool> {
        Signal::derive(move || self.read(self.pending_changed).is_some_and(|status| status.is_pending))
    }

    fn error(self) -> Signal<Option<E>> {
        Signal::derive(move || self.read(self.error_changed)?.error)
    }
}

impl<E> Clone for Status<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Status<E> {}

impl<K: Kind> Clone for WidgetAction<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: Kind> Copy for WidgetAction<K> {}

impl<K: Kind> fmt::Debug for WidgetAction<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WidgetAction").finish_non_exhaustive()
    }
}
