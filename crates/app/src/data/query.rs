use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::time::Duration;

use mcp_widget_data::{Fetched, Millis, QueryId, QueryOptions, Snapshot};
use mcp_widget_protocol::Tool;

use super::read::Read;
use super::reads::Reads;
use crate::app::App;
use crate::error::Error;
use crate::registry::Subscription;
use crate::time::now;
use crate::watch::Watch;

impl App {
    /// Creates a [`Query`] for a read-only tool. It fetches nothing until it has an [input](Query::set_input).
    pub fn query<T: Tool>(&self, _tool: T) -> Query<T> {
        Query::new(self)
    }
}

/// A cached read that keeps a tool's output for one input up to date.
///
/// All queries of a widget share one cache. Clones refer to the same query, which stops when the last clone is dropped.
///
/// ```no_run
/// # use mcp_widget::{App, Empty, Tool};
/// # struct CountOrders;
/// # impl Tool for CountOrders {
/// #     const NAME: &str = "count_orders"; const DESCRIPTION: &str = ""; type Input = Empty; type Output = Empty;
/// # }
/// # fn show(_: Option<&Empty>) {}
/// let orders = App::connect().query(CountOrders);
/// orders.poll(std::time::Duration::from_secs(5));
/// orders.set_input(Some(Empty {}));
/// let subscription = orders.watch().subscribe(|state| show(state.output()));
/// ```
pub struct Query<T> {
    observer: Rc<Observer>,
    tool: PhantomData<fn() -> T>,
}

/// The part of a query that does not depend on the tool's types.
struct Observer {
    reads: Rc<Reads>,
    id: QueryId,
}

impl<T: Tool> Query<T> {
    /// Creates a query as [`App::query`] does, for generic code that has no value of the tool's type.
    pub fn new(app: &App) -> Self {
        Self { observer: Observer::new(app, T::NAME), tool: PhantomData }
    }

    /// Sets the input, and returns true if it differs from the previous one.
    ///
    /// If the cache has an output for this input, it is available immediately. With `None`, nothing is fetched.
    pub fn set_input(&self, input: Option<T::Input>) -> bool {
        self.observer.reads.edit().set_request(self.observer.id, input.map(Read::new::<T>), now())
    }

    /// Sets initial data to show for the current input until the server has answered.
    ///
    /// A host replays an old result when it remounts a widget, so `output` counts as stale unless the [stale
    /// time](Self::stale_time) is [`Duration::MAX`].
    pub fn initial(&self, output: T::Output) {
        let initial = Fetched { output: Rc::new(output) as Rc<dyn Any>, fingerprint: 0 };
        self.observer.reads.edit().set_initial(self.observer.id, initial);
    }

    /// Sets how long an output stays fresh. The default is 30 seconds.
    ///
    /// A stale output is refetched when it is shown again, or when the widget comes back into view.
    pub fn stale_time(&self, time: Duration) {
        self.observer.options().stale_time = millis(time);
    }

    /// Debounces the input: a changed input is fetched only after it has stayed the same for `pause`.
    ///
    /// The first input does not wait.
    pub fn debounce(&self, pause: Duration) {
        self.observer.options().debounce = millis(pause);
    }

    /// Polls the tool, by refetching `pause` after each answer.
    ///
    /// Each consecutive failure doubles the pause, up to 16 times its length.
    pub fn poll(&self, pause: Duration) {
        self.observer.options().poll = Some(millis(pause));
    }

    /// Sets whether the query fetches while the widget is not [visible](App::visible).
    ///
    /// By default it does, unless it polls.
    pub fn run_out_of_view(&self, runs: bool) {
        self.observer.options().runs_out_of_view = Some(runs);
    }

    /// Sets the number of retries after a transient failure. The default is 3.
    ///
    /// The pause between retries starts at half a second and doubles each time.
    pub fn retries(&self, count: u32) {
        self.observer.options().retries = count;
    }

    /// Makes the query paginated, with its input as the input of the first page.
    ///
    /// `next` receives the index, input and output of one page, and returns the next page's input, or `None` after the
    /// last page.
    #[doc(alias = "pagination")]
    pub fn paged(&self, next: impl Fn(usize, &T::Input, &T::Output) -> Option<T::Input> + 'static) {
        self.observer.options().next_page = Some(Box::new(move |index, read, output| {
            next(index, read.input::<T>()?, output.downcast_ref()?).map(Read::new::<T>)
        }));
    }

    /// Fetches the next page, or retries the page that failed.
    pub fn load_more(&self) {
        self.load_pages(self.observer.snapshot().pages.len() + 1);
    }

    /// Refetches the query's output, including every page that has been loaded.
    #[doc(alias = "refetch")]
    pub fn refresh(&self) {
        self.observer.reads.edit().refresh(self.observer.id);
    }

    /// Returns a snapshot of the query's current state.
    pub fn state(&self) -> QueryState<T::Output> {
        QueryState { snapshot: self.observer.snapshot(), output: PhantomData }
    }

    /// Calls `callback` after the query's state has changed, but never from within a method of the query.
    pub fn on_change(&self, callback: impl Fn() + 'static) -> Subscription {
        self.observer.on_change(Box::new(callback))
    }

    /// Returns a watch of the query's state. The watch keeps the query alive.
    pub fn watch(&self) -> Watch<QueryState<T::Output>> {
        let this = self.clone();
        Watch::fed_by(self.state(), |set| self.on_change(move || set(this.state())))
    }

    pub(super) fn load_pages(&self, count: usize) {
        self.observer.reads.edit().load_pages(self.observer.id, count);
    }
}

impl Observer {
    fn new(app: &App, tool: &'static str) -> Rc<Self> {
        let reads = Reads::of(&app.0);
        let id = reads.edit().add_query(tool);
        Rc::new(Self { reads, id })
    }

    fn options(&self) -> RefMut<'_, QueryOptions<Read>> {
        RefMut::map(self.reads.edit(), |cache| cache.options(self.id))
    }

    fn snapshot(&self) -> Snapshot<Read> {
        self.reads.cache.borrow_mut().snapshot(self.id)
    }

    fn on_change(self: &Rc<Self>, callback: Box<dyn Fn()>) -> Subscription {
        let this = self.clone();
        let last = RefCell::new(self.snapshot());
        self.reads.changes.on_change(move |()| {
            let snapshot = this.snapshot();
            if last.replace(snapshot.clone()) != snapshot {
                callback();
            }
        })
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        self.reads.edit().remove_query(self.id);
    }
}

/// A snapshot of a [`Query`]'s output, error and loading state.
pub struct QueryState<O> {
    snapshot: Snapshot<Read>,
    output: PhantomData<fn() -> O>,
}

impl<O: 'static> QueryState<O> {
    /// Returns the output, with any optimistic updates applied.
    ///
    /// The output stays available during a refetch, and after a refetch has failed.
    pub fn output(&self) -> Option<&O> {
        self.pages().next()
    }

    /// Returns the outputs of the pages that have arrived, in order.
    pub fn pages(&self) -> impl Iterator<Item = &O> {
        self.snapshot.pages.iter().filter_map(|page| page.downcast_ref())
    }

    /// Returns the error of the last fetch, once its retries are used up.
    pub fn error(&self) -> Option<&Error> {
        self.snapshot.error.as_ref()
    }

    /// Returns whether a fetch is in progress or due, including a background refresh.
    pub fn is_pending(&self) -> bool {
        self.snapshot.is_pending
    }

    /// Returns whether the query is waiting for new data: the first output for this input, or another page.
    pub fn is_loading(&self) -> bool {
        self.snapshot.is_loading
    }

    /// Returns false once the last page has arrived.
    pub fn has_more(&self) -> bool {
        self.snapshot.has_more
    }

    /// Returns whether a write has ever invalidated the tool.
    ///
    /// Data that came another way, such as in the result that the widget was shown for, is then outdated too.
    pub fn was_invalidated(&self) -> bool {
        self.snapshot.was_invalidated
    }

    /// Returns whether both states share the same cached outputs, so that nothing needs to be redrawn.
    pub fn has_same_output(&self, other: &Self) -> bool {
        self.snapshot.has_same_pages(&other.snapshot)
    }
}

fn millis(duration: Duration) -> Millis {
    duration.as_secs().saturating_mul(1000).saturating_add(duration.subsec_millis().into())
}

impl<T> Clone for Query<T> {
    fn clone(&self) -> Self {
        Self { observer: self.observer.clone(), tool: PhantomData }
    }
}

impl<T: Tool> fmt::Debug for Query<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("tool", &T::NAME).finish_non_exhaustive()
    }
}

impl<O> Clone for QueryState<O> {
    fn clone(&self) -> Self {
        Self { snapshot: self.snapshot.clone(), output: PhantomData }
    }
}

impl<O> fmt::Debug for QueryState<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Snapshot { pages, error, is_pending, .. } = &self.snapshot;
        let mut fields = f.debug_struct("QueryState");
        fields.field("pages", &pages.len()).field("error", error).field("is_pending", is_pending).finish()
    }
}
