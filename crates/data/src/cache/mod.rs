//! The query cache. It decides what to fetch and when, and applies optimistic updates on top of what it has fetched.

mod entry;
mod query;

use std::rc::Rc;

pub use entry::FetchId;
use entry::{Entries, Entry};
use query::Query;
pub use query::{NextPage, QueryId, QueryOptions, Snapshot};

use crate::request::{Fetched, Millis, Patch, Request, Scope, WriteId};
use crate::retry::Failure;

/// The delays of extra refetches after a write with an unknown outcome, which may land after the first refetch.
const RECHECKS: [Millis; 2] = [2_000, 10_000];

/// A cache of tool outputs by request, with the queries that show them.
///
/// After any change, the driver calls [`step`](Self::step). The [crate's page](crate) has an example.
///
/// # Panics
///
/// Every method that takes a [`QueryId`], except [`remove_query`](Self::remove_query), panics if that query has been
/// removed.
pub struct Cache<R: Request> {
    entries: Entries<R>,
    queries: Vec<Query<R>>,
    /// The optimistic updates of the writes that have not ended.
    patches: Vec<PendingPatch<R>>,
    rechecks: Vec<(Millis, Scope)>,
    ever_invalidated: Scope,
    is_visible: bool,
    last_id: u32,
}

struct PendingPatch<R: Request> {
    write: WriteId,
    patch: Rc<Patch<R>>,
    /// Whether a new output may already include the write, in which case the patch would apply it twice.
    may_double: bool,
}

/// The fetches and the timer that [`Cache::step`] asks the driver for.
pub struct Step<R> {
    /// The calls to make. The outcome of each goes to [`Cache::receive`].
    pub fetches: Vec<Fetch<R>>,
    /// When to call `step` again, if nothing else happens first.
    pub wake_at: Option<Millis>,
}

/// A tool call that the driver must make.
pub struct Fetch<R> {
    /// The id to pass to [`Cache::receive`] with the outcome.
    pub id: FetchId,
    /// The request to send.
    pub request: Rc<R>,
}

impl<R: Request> Default for Cache<R> {
    fn default() -> Self {
        Self {
            entries: Entries(Vec::new()),
            queries: Vec::new(),
            patches: Vec::new(),
            rechecks: Vec::new(),
            ever_invalidated: Scope::NONE,
            is_visible: true,
            last_id: 0,
        }
    }
}

impl<R: Request> Cache<R> {
    /// Adds a query of `tool`, which has no request yet.
    pub fn add_query(&mut self, tool: &'static str) -> QueryId {
        self.last_id += 1;
        let id = QueryId(self.last_id);
        self.queries.push(Query::new(id, tool));
        id
    }

    /// Removes a query. Its outputs stay in the cache.
    pub fn remove_query(&mut self, id: QueryId) {
        self.queries.retain(|query| query.id != id);
    }

    /// Returns a query's options, so that you can change them.
    pub fn options(&mut self, id: QueryId) -> &mut QueryOptions<R> {
        &mut find(&mut self.queries, id).options
    }

    /// Sets a query's request. Returns false if the query already had that request.
    pub fn set_request(&mut self, id: QueryId, request: Option<R>, now: Millis) -> bool {
        find(&mut self.queries, id).set_request(request, &mut self.entries, now)
    }

    /// Seeds a query's current request with an output of unknown age, unless the cache already has one.
    pub fn set_initial(&mut self, id: QueryId, initial: Fetched<R>) {
        let query = find(&mut self.queries, id);
        let Some(page) = query.pages.first_mut() else { return };
        let mut entry = page.entry.borrow_mut();
        if entry.fetched.is_none() {
            accept(&mut entry, initial, &self.patches, 0);
            entry.is_outdated = self.ever_invalidated.contains(query.tool);
            page.is_new = true;
        }
    }

    /// Makes a query load at least `count` pages, and retries the pages that have failed.
    pub fn load_pages(&mut self, id: QueryId, count: usize) {
        let query = find(&mut self.queries, id);
        query.wanted_pages = query.wanted_pages.max(count);
        for page in query.pages.iter().filter(|page| page.entry.borrow().error.is_some()) {
            page.entry.borrow_mut().invalidate();
        }
    }

    /// Refetches all pages of a query.
    #[doc(alias = "refetch")]
    pub fn refresh(&mut self, id: QueryId) {
        for page in &find(&mut self.queries, id).pages {
            page.entry.borrow_mut().invalidate();
        }
    }

    /// Returns what a query shows now.
    pub fn snapshot(&mut self, id: QueryId) -> Snapshot<R> {
        let query = find(&mut self.queries, id);
        query.link_pages(&mut self.entries);
        query.snapshot(self.ever_invalidated.contains(query.tool))
    }

    /// Tells the cache whether the widget is visible. When it becomes visible again, stale outputs are refetched.
    pub fn set_visible(&mut self, is_visible: bool) {
        if is_visible && !self.is_visible {
            for page in self.queries.iter_mut().flat_map(|query| &mut query.pages) {
                page.is_new = true;
            }
        }
        self.is_visible = is_visible;
    }

    /// Marks the outputs of the tools in `scope` as outdated.
    ///
    /// Outputs that a query shows are refetched now, and the others when a query next shows them.
    pub fn invalidate(&mut self, scope: &Scope) {
        match scope {
            Scope::All => self.ever_invalidated = Scope::All,
            Scope::Tools(tools) => tools.iter().for_each(|tool| self.ever_invalidated.add(tool)),
        }
        for entry in self.entries.0.iter().filter(|entry| scope.contains(entry.borrow().request.tool())) {
            entry.borrow_mut().invalidate();
        }
    }

    /// Invalidates `scope` now, and again after 2 and 10 seconds. Use it after a write whose outcome is unknown.
    pub fn recheck(&mut self, scope: &Scope, now: Millis) {
        self.invalidate(scope);
        self.rechecks.extend(RECHECKS.map(|delay| (now + delay, scope.clone())));
    }

    /// Returns the fetches that are due at `now`, and when to step again.
    ///
    /// The driver should then cancel each earlier fetch that is no longer [awaited](Self::awaits).
    pub fn step(&mut self, now: Millis) -> Step<R> {
        while let Some(index) = self.rechecks.iter().position(|(due, _)| *due <= now) {
            let (_, scope) = self.rechecks.swap_remove(index);
            self.invalidate(&scope);
        }
        let mut step = Step { fetches: Vec::new(), wake_at: self.rechecks.iter().map(|(due, _)| *due).min() };
        for query in &mut self.queries {
            query.link_pages(&mut self.entries);
            if self.is_visible || query.runs_out_of_view() {
                outdate_old_pages(query, now, &mut step);
                fetch_next_page(query, &self.patches, now, &mut self.last_id, &mut step);
            }
        }
        self.entries.release_unused();
        step
    }

    /// Returns whether the cache still needs the outcome of a fetch.
    pub fn awaits(&self, id: FetchId) -> bool {
        self.entries.0.iter().any(|entry| entry.borrow().fetch == Some(id))
    }

    /// Records the outcome of a fetch. It is ignored if the fetch is no longer awaited.
    pub fn receive(&mut self, id: FetchId, outcome: Result<Fetched<R>, (R::Error, Failure)>, now: Millis) {
        let Some(entry) = self.entries.0.iter().find(|entry| entry.borrow().fetch == Some(id)) else { return };
        match outcome {
            Ok(fetched) => accept(&mut entry.borrow_mut(), fetched, &self.patches, now),
            Err((error, failure)) => entry.borrow_mut().fail(error, failure, now),
        }
    }

    pub(crate) fn add_patch(&mut self, write: WriteId, patch: Patch<R>) {
        let patch = Rc::new(patch);
        for entry in &self.entries.0 {
            entry.borrow_mut().add_patch(write, &patch);
        }
        self.patches.push(PendingPatch { write, patch, may_double: false });
    }

    /// Stops applying a write's patches to new outputs. Called when a write that is not idempotent is sent.
    pub(crate) fn freeze_patches(&mut self, write: WriteId) {
        for pending in self.patches.iter_mut().filter(|pending| pending.write == write) {
            pending.may_double = true;
        }
    }

    /// Ends a write. If it may have run, its patches stay on each output until that output is refetched.
    pub(crate) fn end_write(&mut self, write: WriteId, may_have_run: bool) {
        self.patches.retain(|pending| pending.write != write);
        if !may_have_run {
            for entry in &self.entries.0 {
                entry.borrow_mut().remove_patches(write);
            }
        }
    }
}

impl<R> Step<R> {
    /// Whether `time` has come. If it has not, this schedules a wake-up for it.
    fn is_due(&mut self, time: Millis, now: Millis) -> bool {
        if time > now {
            self.wake_at = Some(self.wake_at.map_or(time, |earlier| earlier.min(time)));
        }
        time <= now
    }
}

fn find<R: Request>(queries: &mut [Query<R>], id: QueryId) -> &mut Query<R> {
    queries.iter_mut().find(|query| query.id == id).expect("the query has been removed")
}

fn accept<R: Request>(entry: &mut Entry<R>, fetched: Fetched<R>, patches: &[PendingPatch<R>], now: Millis) {
    entry.succeed(fetched, now);
    for pending in patches.iter().filter(|pending| !pending.may_double) {
        entry.add_patch(pending.write, &pending.patch);
    }
}

fn outdate_old_pages<R: Request>(query: &mut Query<R>, now: Millis, step: &mut Step<R>) {
    let is_poll_due = query.next_poll().is_some_and(|due| step.is_due(due, now));
    for page in &mut query.pages {
        let mut entry = page.entry.borrow_mut();
        let is_stale = now.saturating_sub(entry.settled_at) >= query.options.stale_time || entry.error.is_some();
        entry.is_outdated |= (std::mem::take(&mut page.is_new) && is_stale) || is_poll_due;
    }
}

/// Pages are fetched one after another, since each may change the request for the next.
fn fetch_next_page<R: Request>(
    query: &Query<R>,
    patches: &[PendingPatch<R>],
    now: Millis,
    last_id: &mut u32,
    step: &mut Step<R>,
) {
    // A refetch waits for the writes that patch its tool, because its answer may or may not include them.
    let is_being_written = patches.iter().any(|pending| pending.patch.tool == query.tool);
    let is_needed = |entry: &Entry<R>| entry.is_outdated && !(is_being_written && entry.fetched.is_some());
    let Some(page) = query.pages.iter().find(|page| is_needed(&page.entry.borrow())) else { return };
    let mut entry = page.entry.borrow_mut();
    if entry.fetch.is_none() && step.is_due(entry.retry_at.max(query.not_before.unwrap_or(0)), now) {
        *last_id += 1;
        let id = FetchId(*last_id);
        entry.fetch = Some(id);
        entry.max_retries = query.options.retries;
        step.fetches.push(Fetch { id, request: entry.request.clone() });
    }
}
