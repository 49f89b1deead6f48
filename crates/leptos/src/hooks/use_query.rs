use std::fmt;
use std::rc::Rc;

use leptos::prelude::*;
use mcp_widget::{Error, Tool};

use super::hold;
use super::query_cache::{Entry, QueryCache, State, Update};
use crate::components::effect;
use crate::erased::Cached;
use crate::{HostAction, use_app};

/// The output of a tool for an input that follows signals. It is `Copy`, and reading it is tracked.
pub struct ToolQuery<T: Tool>(StoredValue<Rc<CurrentEntry<T>>, LocalStorage>);

type CurrentEntry<T> = dyn Fn() -> Option<Rc<Entry<T>>>;

/// Calls a tool that only reads, again whenever `input` changes, and not at all while that gives `None`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view(id: Signal<u32>) -> impl IntoView {
/// let detail = use_query(GetTicket, move || TicketId { id: id.get() });
/// view! {
///     <Suspense fallback=|| view! { <Skeleton /> }>
///         {move || detail.get().map(|detail| detail.ticket.fields.title)}
///         {move || detail.error().map(|error| error.to_string())}
///     </Suspense>
/// }
/// # }
/// ```
///
/// Outputs are kept by input, for all components. One that is at hand shows at once, and is fetched again if it is 30
/// seconds old or a [mutation](HostAction::updates) has touched it. A call that nothing waits for is cancelled.
pub fn use_query<T, I>(_tool: T, input: impl Fn() -> I + Send + Sync + 'static) -> ToolQuery<T>
where
    T: Tool<Input: Clone + PartialEq + Send + Sync, Output: Clone>,
    I: Into<Option<T::Input>>,
{
    let (cache, input) = (QueryCache::<T>::of(use_app()), Cached::new(move || input().into()));
    let current: Rc<CurrentEntry<T>> = Rc::new(move || Some(cache.entry((*input.read()).as_ref()?)));
    let query = ToolQuery(StoredValue::new_local(current.clone()));
    effect(move || hold(current().map(Entry::observe)));
    query
}

impl<T: Tool<Output: Clone>> ToolQuery<T> {
    /// The output for the present input. It stays while it is fetched again, and if that fails. Until there is one, a
    /// `Suspense` around the reader shows its fallback.
    pub fn get(&self) -> Option<T::Output> {
        let entry = self.entry()?;
        if entry.read(State::is_loading)
            && let Some(owner) = Owner::current()
        {
            entry.suspend();
            // A component makes its view at once, which is before a `Suspense` around it has made itself known.
            let (entry, owner) = (entry.clone(), owner.downgrade());
            queue_microtask(move || {
                if let Some(owner) = owner.upgrade() {
                    owner.with(|| entry.suspend());
                }
            });
        }
        entry.read(State::output)
    }

    /// Why the last call for the present input failed.
    pub fn error(&self) -> Option<Error> {
        self.entry()?.read(|state| state.error.clone())
    }

    /// True while there is an input, but neither an output nor an error for it.
    pub fn is_loading(&self) -> bool {
        self.entry().is_some_and(|entry| entry.read(State::is_loading))
    }

    /// True while a call is under way, also one that only refreshes.
    pub fn is_fetching(&self) -> bool {
        self.entry().is_some_and(|entry| entry.read(State::is_fetching))
    }

    /// Calls the tool again.
    pub fn refresh(&self) {
        if let Some(entry) = untrack(|| self.entry()) {
            entry.refresh();
        }
    }

    /// As [`get`](Self::get), for a component that shows its own waiting.
    pub(crate) fn peek(&self) -> Option<T::Output> {
        self.entry()?.read(State::output)
    }

    fn entry(&self) -> Option<Rc<Entry<T>>> {
        self.0.try_get_value()?()
    }
}

impl<I: 'static, O: Send + Sync + 'static> HostAction<I, O> {
    /// Makes it a mutation of what [`use_query`] holds for `query`. As a request is sent, `update` changes each output
    /// that is held, given the request and that output's input. If the request fails, its change alone is taken back.
    /// Either way the outputs are then fetched again.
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
    pub fn updates<Q>(self, _query: Q, update: impl Fn(&I, &Q::Input, &mut Q::Output) + 'static) -> Self
    where
        Q: Tool<Input: Clone>,
        I: Clone,
    {
        let update = Rc::new(update);
        self.writes::<Q>(move |request| {
            let (update, request) = (update.clone(), request.clone());
            Some(Rc::new(move |input, output| update(&request, input, output)))
        })
    }

    /// After each request, failed or not, what [`use_query`] holds for `query` is fetched again.
    #[must_use]
    pub fn refreshes<Q: Tool<Input: Clone>>(self, _query: Q) -> Self {
        self.writes::<Q>(|_| None)
    }

    fn writes<Q: Tool<Input: Clone>>(self, update_for: impl Fn(&I) -> Option<Update<Q>> + 'static) -> Self {
        let cache = QueryCache::<Q>::of(self.app);
        self.observe(Box::new(move |request| {
            let write = cache.clone().begin_write(update_for(request));
            Box::new(move |outcome| write.end(outcome.is_ok()))
        }))
    }
}

impl<T: Tool> Clone for ToolQuery<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Tool> Copy for ToolQuery<T> {}

impl<T: Tool> fmt::Debug for ToolQuery<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolQuery").field("tool", &T::NAME).finish_non_exhaustive()
    }
}
