use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use leptos::prelude::*;
use leptos::reactive::computed::suspense::{SuspenseContext, TaskHandle};
use mcp_widget::{Error, Query, QueryState, Tool};
use send_wrapper::SendWrapper;

use crate::host::use_app;
use crate::reactive::{Cached, Stored, effect, hold};

/// Fetches a read-only tool's output, and refetches it whenever `input` changes.
///
/// Nothing is fetched while `input` returns `None`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view(id: Signal<u32>) -> impl IntoView {
/// let detail = use_query(GetTicket, move || TicketId { id: id.get() });
/// view! {
///     <Suspense fallback=|| view! { <Skeleton /> }>
///         {move || detail.get().map(|detail| detail.ticket.fields.title)}
///     </Suspense>
///     <ErrorAlert error=detail.error() />
/// }
/// # }
/// ```
///
/// Outputs are cached by input, and shared by all components. A cached output is shown immediately, and is refetched if
/// it is [stale](ToolQuery::stale_time) or a write has invalidated it. A call that nothing waits for is cancelled.
#[doc(alias = "fetch", alias = "resource")]
pub fn use_query<T, I>(tool: T, input: impl Fn() -> I + 'static) -> ToolQuery<T>
where
    T: Tool,
    I: Into<Option<T::Input>>,
{
    ToolQuery::follow(use_app().query(tool), move |_| input().into())
}

/// A cached read of a tool whose input follows signals, from [`use_query`].
///
/// The handle is `Copy`, and all reads of it are tracked.
pub struct ToolQuery<T>(Stored<SendWrapper<Inner<T>>>);

struct Inner<T> {
    query: Query<T>,
    /// Counts the inputs. Reading it passes the current input to the query, so no reader sees the previous input's
    /// output.
    input: Cached<u32>,
    output_changed: Trigger,
    status_changed: Trigger,
    /// The handles that keep each `Suspense` on its fallback.
    suspended: RefCell<Vec<TaskHandle>>,
}

impl<T: Tool> ToolQuery<T> {
    pub(crate) fn follow(query: Query<T>, input_for: impl Fn(&Query<T>) -> Option<T::Input> + 'static) -> Self {
        let updater = SendWrapper::new((query.clone(), input_for, std::cell::Cell::new(0)));
        let input = Cached::new(move || {
            let (query, input_for, count) = &*updater;
            count.set(count.get() + u32::from(query.set_input(input_for(query))));
            count.get()
        });
        effect(move || input.track());

        let output_changed = Trigger::new();
        let status_changed = Trigger::new();
        let inner =
            Inner { query: query.clone(), input, output_changed, status_changed, suspended: RefCell::default() };
        let this = Self(Stored::new(SendWrapper::new(inner)));
        let last = RefCell::new(query.state());
        hold(query.on_change(move || {
            let Some(inner) = this.0.try_read() else { return };
            let state = inner.query.state();
            if !last.replace(state.clone()).has_same_output(&state) {
                output_changed.notify();
            }
            status_changed.notify();
            if !is_loading(&state) {
                inner.suspended.take();
            }
        }));
        this
    }

    /// Sets initial data, such as the opening tool's result, to show until the server answers for the first input.
    ///
    /// See [`Query::initial`].
    #[must_use]
    pub fn initial(self, output: T::Output) -> Self {
        self.configure(|query| query.initial(output))
    }

    /// Sets how long an output stays fresh. The default is 30 seconds.
    ///
    /// A stale output is refetched when it is shown again, or when the widget comes back into view.
    #[must_use]
    pub fn stale_time(self, time: Duration) -> Self {
        self.configure(|query| query.stale_time(time))
    }

    /// Debounces the input: a changed input is fetched only after it has stayed the same for `pause`.
    ///
    /// By default, it is fetched immediately.
    #[must_use]
    pub fn debounce(self, pause: Duration) -> Self {
        self.configure(|query| query.debounce(pause))
    }

    /// Polls the tool, by refetching `pause` after each answer.
    ///
    /// Each consecutive failure doubles the pause, up to 16 times its length.
    #[must_use]
    pub fn poll(self, pause: Duration) -> Self {
        self.configure(|query| query.poll(pause))
    }

    /// Sets whether the query fetches while the widget is out of view. By default it does, unless it polls.
    #[must_use]
    pub fn run_out_of_view(self, runs: bool) -> Self {
        self.configure(|query| query.run_out_of_view(runs))
    }

    /// Sets the number of retries after a transient failure. The default is 3.
    #[must_use]
    pub fn retries(self, count: u32) -> Self {
        self.configure(|query| query.retries(count))
    }

    /// Makes the query a list of [`pages`](Self::pages), with its input as the input of the first page.
    ///
    /// `next` receives the input and output of one page, and returns the next page's input, or `None` after the last
    /// page.
    #[doc(alias = "pagination")]
    #[must_use]
    pub fn paged(self, next: impl Fn(&T::Input, &T::Output) -> Option<T::Input> + 'static) -> Self {
        self.configure(|query| query.paged(move |_, input, output| untrack(|| next(input, output))))
    }

    /// Returns the output for the current input.
    ///
    /// The output stays available during a refetch, and after a refetch has failed. While the first output is loading,
    /// an enclosing `Suspense` shows its fallback.
    pub fn get(&self) -> Option<T::Output>
    where
        T::Output: Clone,
    {
        let output = self.peek();
        if output.is_none()
            && let Some(owner) = Owner::current()
        {
            self.suspend();
            // A component builds its view immediately, before an enclosing `Suspense` has provided its context, so this
            // tries again in a microtask.
            let this = *self;
            let owner = owner.downgrade();
            queue_microtask(move || {
                if let Some(owner) = owner.upgrade() {
                    owner.with(|| this.suspend());
                }
            });
        }
        output
    }

    /// Returns a signal of the pages that have arrived, in order.
    pub fn pages(&self) -> Signal<Vec<T::Output>>
    where
        T::Output: Clone + Send + Sync,
    {
        let this = *self;
        Signal::derive(move || {
            this.state(|inner| inner.output_changed).iter().flat_map(QueryState::pages).cloned().collect()
        })
    }

    /// Returns a signal that is true while a fetch is in progress or due, including a background refresh.
    pub fn pending(&self) -> Signal<bool> {
        let this = *self;
        Signal::derive(move || this.status().is_some_and(|state| state.is_pending()))
    }

    /// Returns a signal of the last fetch's error for the current input, once its retries are used up.
    pub fn error(&self) -> Signal<Option<Error>> {
        let this = *self;
        Signal::derive(move || this.status()?.error().cloned())
    }

    /// Returns whether the query is waiting for new data: the first output for this input, or another page.
    pub fn is_loading(&self) -> bool {
        self.status().is_some_and(|state| state.is_loading())
    }

    /// Returns false once the last page has arrived.
    pub fn has_more(&self) -> bool {
        self.status().is_some_and(|state| state.has_more())
    }

    /// Fetches the next page, or retries the page that failed. Does nothing while a page is loading.
    pub fn load_more(&self) {
        self.configure(Query::load_more);
    }

    /// Refetches the query's output, including every page that has been loaded.
    #[doc(alias = "refetch")]
    pub fn refresh(&self) {
        self.configure(Query::refresh);
    }

    /// Returns the output without triggering `Suspense`, for a component that has its own loading state.
    pub(crate) fn peek(&self) -> Option<T::Output>
    where
        T::Output: Clone,
    {
        self.state(|inner| inner.output_changed)?.output().cloned()
    }

    /// Returns the query's state, or `None` once the component is removed.
    pub(crate) fn status(&self) -> Option<QueryState<T::Output>> {
        self.state(|inner| inner.status_changed)
    }

    fn state(&self, trigger_of: fn(&Inner<T>) -> Trigger) -> Option<QueryState<T::Output>> {
        let inner = self.0.try_read()?;
        inner.input.track();
        trigger_of(&inner).track();
        Some(inner.query.state())
    }

    fn configure(self, change: impl FnOnce(&Query<T>)) -> Self {
        if let Some(inner) = self.0.try_read() {
            untrack(|| inner.input.track());
            change(&inner.query);
        }
        self
    }

    fn suspend(&self) {
        if let Some((inner, suspense)) = self.0.try_read().zip(use_context::<SuspenseContext>())
            && is_loading(&inner.query.state())
        {
            let task = suspense.task_id();
            inner.suspended.borrow_mut().push(task);
        }
    }
}

fn is_loading<O: 'static>(state: &QueryState<O>) -> bool {
    state.is_loading() && state.output().is_none()
}

impl<T> Clone for ToolQuery<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ToolQuery<T> {}

impl<T: Tool> fmt::Debug for ToolQuery<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolQuery").field("tool", &T::NAME).finish_non_exhaustive()
    }
}
