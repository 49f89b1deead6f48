use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use leptos::prelude::*;
use leptos::reactive::computed::suspense::{SuspenseContext, TaskHandle};
use mcp_widget::{Error, Query, QueryState, Tool};
use send_wrapper::SendWrapper;

use crate::host::use_app;
use crate::reactive::{Cached, Stored, effect, hold};

/// Calls a tool that only reads, again whenever `input` changes, and not at all while that gives `None`.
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
/// Outputs are cached by input, for all components. One that is at hand shows at once, and is fetched again if it is
/// [stale](ToolQuery::stale_time) or a write has invalidated it. A call that nothing waits for is cancelled.
#[doc(alias = "fetch", alias = "resource")]
pub fn use_query<T, I>(tool: T, input: impl Fn() -> I + 'static) -> ToolQuery<T>
where
    T: Tool,
    I: Into<Option<T::Input>>,
{
    ToolQuery::follow(use_app().query(tool), move |_| input().into())
}

/// The output of a tool for an input that follows signals. It is `Copy`, and all reading of it is tracked.
pub struct ToolQuery<T>(Stored<SendWrapper<Inner<T>>>);

struct Inner<T> {
    query: Query<T>,
    /// Counts the inputs. Reading it hands the present one to the query, so no reader sees the output of the last.
    input: Cached<u32>,
    output_changed: Trigger,
    status_changed: Trigger,
    /// Each holds back a `Suspense`.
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

    /// Shows `output`, such as the tool's own result, until the server has answered for the first input. See
    /// [`Query::initial`].
    #[must_use]
    pub fn initial(self, output: T::Output) -> Self {
        self.configure(|query| query.initial(output))
    }

    /// An output that is older than this is fetched again when it is shown again, or when the widget comes back into
    /// view. The default is 30 seconds.
    #[must_use]
    pub fn stale_time(self, time: Duration) -> Self {
        self.configure(|query| query.stale_time(time))
    }

    /// Fetches a changed input only once it has stayed the same for this long. By default it is fetched at once.
    #[must_use]
    pub fn debounce(self, pause: Duration) -> Self {
        self.configure(|query| query.debounce(pause))
    }

    /// Fetches again `pause` after each answer. Each failure in a row doubles the pause, up to 16 times its length.
    #[must_use]
    pub fn poll(self, pause: Duration) -> Self {
        self.configure(|query| query.poll(pause))
    }

    /// Whether it fetches while the widget is out of view. By default it does, unless it polls.
    #[must_use]
    pub fn run_out_of_view(self, runs: bool) -> Self {
        self.configure(|query| query.run_out_of_view(runs))
    }

    /// How often a passing failure is retried. The default is 3.
    #[must_use]
    pub fn retries(self, count: u32) -> Self {
        self.configure(|query| query.retries(count))
    }

    /// Makes it a list of [`pages`](Self::pages), of which the input is the first. Given the input and output of one page,
    /// `next` gives the input of the next, or `None` after the last.
    #[must_use]
    pub fn paged(self, next: impl Fn(&T::Input, &T::Output) -> Option<T::Input> + 'static) -> Self {
        self.configure(|query| query.paged(move |_, input, output| untrack(|| next(input, output))))
    }

    /// The output for the present input. It stays while it is fetched again, and if that fails. Until there is one, a
    /// `Suspense` around the reader shows its fallback.
    pub fn get(&self) -> Option<T::Output>
    where
        T::Output: Clone,
    {
        let output = self.peek();
        if output.is_none()
            && let Some(owner) = Owner::current()
        {
            self.suspend();
            // A component makes its view at once, which is before a `Suspense` around it has made itself known.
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

    /// The pages that have arrived, in order.
    pub fn pages(&self) -> Signal<Vec<T::Output>>
    where
        T::Output: Clone + Send + Sync,
    {
        let this = *self;
        Signal::derive(move || {
            this.state(|inner| inner.output_changed).iter().flat_map(QueryState::pages).cloned().collect()
        })
    }

    /// True while a fetch is under way or due, also one that only refreshes.
    pub fn pending(&self) -> Signal<bool> {
        let this = *self;
        Signal::derive(move || this.status().is_some_and(|state| state.is_pending()))
    }

    /// Why the last fetch for the present input failed, once its retries are used up.
    pub fn error(&self) -> Signal<Option<Error>> {
        let this = *self;
        Signal::derive(move || this.status()?.error().cloned())
    }

    /// True while it waits for an output that it does not have: the first for this input, or a further page.
    pub fn is_loading(&self) -> bool {
        self.status().is_some_and(|state| state.is_loading())
    }

    /// False once the last page has arrived.
    pub fn has_more(&self) -> bool {
        self.status().is_some_and(|state| state.has_more())
    }

    /// Fetches the next page, or tries a failed one again. It does nothing while a page is on its way.
    pub fn load_more(&self) {
        self.configure(Query::load_more);
    }

    /// Fetches again all that it shows.
    pub fn refresh(&self) {
        self.configure(Query::refresh);
    }

    /// As [`get`](Self::get), for a component that shows its own waiting.
    pub(crate) fn peek(&self) -> Option<T::Output>
    where
        T::Output: Clone,
    {
        self.state(|inner| inner.output_changed)?.output().cloned()
    }

    /// It is `None` once the component is removed.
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
