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
    /// A query of a tool that only reads. It fetches nothing until it has an [input](Query::set_input).
    pub fn query<T: Tool>(&self, _tool: T) -> Query<T> {
        Query::new(self)
    }
}

/// Keeps a tool's output for one input up to date, through the cache that all queries of the widget share. Clones are
/// handles on one query, which ends when the last is dropped.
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

/// The part that does not depend on the tool's types.
struct Observer {
    reads: Rc<Reads>,
    id: QueryId,
}

impl<T: Tool> Query<T> {
    /// The same as [`App::query`], for generic code.
    pub fn new(app: &App) -> Self {
        Self { observer: Observer::new(app, T::NAME), tool: PhantomData }
    }

    /// Sets the input, and gives true if it differs from the last. An output that the cache has for it is there at
    /// once. With `None`, nothing is fetched.
    pub fn set_input(&self, input: Option<T::Input>) -> bool {
        self.observer.reads.edit().set_request(self.observer.id, input.map(Read::new::<T>), now())
    }

    /// Shows `output` for the present input until the server has answered. Since a host replays an old result when it
    /// remounts a widget, it counts as stale, unless the [stale time](Self::stale_time) is [`Duration::MAX`].
    pub fn initial(&self, output: T::Output) {
        let initial = Fetched { output: Rc::new(output) as Rc<dyn Any>, fingerprint: 0 };
        self.observer.reads.edit().set_initial(self.observer.id, initial);
    }

    /// An output that is older than this is fetched again when it is shown again, or when the widget comes back into
    /// view. The default is 30 seconds.
    pub fn stale_time(&self, time: Duration) {
        self.observer.options().stale_time = millis(time);
    }

    /// Fetches a changed input only once it has stayed the same for this long. The first input does not wait.
    pub fn debounce(&self, pause: Duration) {
        self.observer.options().debounce = millis(pause);
    }

    /// Fetches again `pause` after each answer. Each failure in a row doubles the pause, up to 16 times its length.
    pub fn poll(&self, pause: Duration) {
        self.observer.options().poll = Some(millis(pause));
    }

    /// Whether it fetches while the widget is not [visible](App::visible). By default it does, unless it polls.
    pub fn run_out_of_view(&self, runs: bool) {
        self.observer.options().runs_out_of_view = Some(runs);
    }

    /// How often a passing failure is retried, with pauses that start at half a second and double. The default is 3.
    pub fn retries(&self, count: u32) {
        self.observer.options().retries = count;
    }

    /// Makes it a list of pages, of which the input is the first. Given the index, input and output of one page, `next`
    /// gives the input of the next, or `None` after the last.
    pub fn paged(&self, next: impl Fn(usize, &T::Input, &T::Output) -> Option<T::Input> + 'static) {
        self.observer.options().next_page = Some(Box::new(move |index, read, output| {
            next(index, read.input::<T>()?, output.downcast_ref()?).map(Read::new::<T>)
        }));
    }

    /// Fetches one more page than have arrived, or tries a failed one again.
    pub fn load_more(&self) {
        self.load_pages(self.observer.snapshot().pages.len() + 1);
    }

    /// Fetches again all that it shows.
    pub fn refresh(&self) {
        self.observer.reads.edit().refresh(self.observer.id);
    }

    /// What it shows now.
    pub fn state(&self) -> QueryState<T::Output> {
        QueryState { snapshot: self.observer.snapshot(), output: PhantomData }
    }

    /// Calls `callback` after its state has changed. It is never called from within a method of the query.
    pub fn on_change(&self, callback: impl Fn() + 'static) -> Subscription {
        self.observer.on_change(Box::new(callback))
    }

    /// Its state as a watch, which keeps the query alive.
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

/// What a [`Query`] shows at one moment.
pub struct QueryState<O> {
    snapshot: Snapshot<Read>,
    output: PhantomData<fn() -> O>,
}

impl<O: 'static> QueryState<O> {
    /// The output, with the optimistic updates of writes. It stays while it is fetched again, and if that fails.
    pub fn output(&self) -> Option<&O> {
        self.pages().next()
    }

    /// The outputs of the pages that have arrived, in order.
    pub fn pages(&self) -> impl Iterator<Item = &O> {
        self.snapshot.pages.iter().filter_map(|page| page.downcast_ref())
    }

    /// Why the last fetch failed, once its retries are used up.
    pub fn error(&self) -> Option<&Error> {
        self.snapshot.error.as_ref()
    }

    /// Whether a fetch is under way or due, also one that only refreshes.
    pub fn is_pending(&self) -> bool {
        self.snapshot.is_pending
    }

    /// Whether it waits for an output that it does not have: the first for this input, or a further page.
    pub fn is_loading(&self) -> bool {
        self.snapshot.is_loading
    }

    /// False once the last page has arrived.
    pub fn has_more(&self) -> bool {
        self.snapshot.has_more
    }

    /// Whether a write has ever invalidated the tool. Data that came another way, such as in the result that the widget
    /// was shown for, is then outdated too.
    pub fn was_invalidated(&self) -> bool {
        self.snapshot.was_invalidated
    }

    /// Whether both have the very same outputs, so that nothing needs to be drawn again.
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
