//! The cache of reads. It decides what to fetch and when, and lays the optimistic updates of writes over what it holds.

mod entry;
mod query;

use std::rc::Rc;

pub use entry::FetchId;
use entry::{Entries, Entry};
use query::Query;
pub use query::{NextPage, QueryId, QueryOptions, Snapshot};

use crate::request::{Fetched, Millis, Patch, Request, Scope, WriteId};
use crate::retry::Failure;

/// A write whose outcome is unknown may land after the refetch that it caused, so more follow after these times.
const RECHECKS: [Millis; 2] = [2_000, 10_000];

/// The outputs of a widget's tools, by request, and the queries that show them.
///
/// After any change, the driver calls [`step`](Self::step). The methods that take a [`QueryId`] panic if that query has
/// been removed.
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
    /// Whether a new output may include the write already, so that the patch would show it twice.
    may_double: bool,
}

/// What the driver must do next.
pub struct Step<R> {
    /// The calls to make. The outcome of each goes to [`Cache::receive`].
    pub fetches: Vec<Fetch<R>>,
    /// When to step again, if nothing happens before.
    pub wake_at: Option<Millis>,
}

/// A call that the driver must make.
pub struct Fetch<R> {
    /// Identifies this attempt.
    pub id: FetchId,
    /// What to ask for.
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

    /// The options of a query, to be changed.
    pub fn options(&mut self, id: QueryId) -> &mut QueryOptions<R> {
        &mut find(&mut self.queries, id).options
    }

    /// Sets what a query asks for. It gives false if that has not changed.
    pub fn set_request(&mut self, id: QueryId, request: Option<R>, now: Millis) -> bool {
        find(&mut self.queries, id).set_request(request, &mut self.entries, now)
    }

    /// Gives a query's present request an output of unknown age, unless the cache has one.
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

    /// Makes a query show at least `count` pages, and tries again those that have failed.
    pub fn load_pages(&mut self, id: QueryId, count: usize) {
        let query = find(&mut self.queries, id);
        query.wanted_pages = query.wanted_pages.max(count);
        for page in query.pages.iter().filter(|page| page.entry.borrow().error.is_some()) {
            page.entry.borrow_mut().invalidate();
        }
    }

    /// Fetches all pages of a query again.
    pub fn refresh(&mut self, id: QueryId) {
        for page in &find(&mut self.queries, id).pages {
            page.entry.borrow_mut().invalidate();
        }
    }

    /// What a query shows now.
    pub fn snapshot(&mut self, id: QueryId) -> Snapshot<R> {
        let query = find(&mut self.queries, id);
        query.link_pages(&mut self.entries);
        query.snapshot(self.ever_invalidated.contains(query.tool))
    }

    /// Tells the cache whether the user can see the widget. When they can again, stale outputs are fetched again.
    pub fn set_visible(&mut self, is_visible: bool) {
        if is_visible && !self.is_visible {
            for page in self.queries.iter_mut().flat_map(|query| &mut query.pages) {
                page.is_new = true;
            }
        }
        self.is_visible = is_visible;
    }

    /// Marks the outputs of these tools as outdated. Those on show are fetched again, and the others when they are shown.
    pub fn invalidate(&mut self, scope: &Scope) {
        match scope {
            Scope::All => self.ever_invalidated = Scope::All,
            Scope::Tools(tools) => tools.iter().for_each(|tool| self.ever_invalidated.add(tool)),
        }
        for entry in self.entries.0.iter().filter(|entry| scope.contains(entry.borrow().request.tool())) {
            entry.borrow_mut().invalidate();
        }
    }

    /// Invalidates now and twice more, after a write whose outcome is unknown.
    pub fn recheck(&mut self, scope: &Scope, now: Millis) {
        self.invalidate(scope);
        self.rechecks.extend(RECHECKS.map(|delay| (now + delay, scope.clone())));
    }

    /// Starts what is due at `now`. The driver then cancels each earlier fetch that is no longer [awaited](Self::awaits).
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

    /// Whether the outcome of a fetch still matters.
    pub fn awaits(&self, id: FetchId) -> bool {
        self.entries.0.iter().any(|entry| entry.borrow().fetch == Some(id))
    }

    /// Takes the outcome of a fetch. That of one which is no longer awaited is ignored.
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

    /// The write has been sent and is not idempotent, so its patches are not applied to outputs that arrive from now on.
    pub(crate) fn freeze_patches(&mut self, write: WriteId) {
        for pending in self.patches.iter_mut().filter(|pending| pending.write == write) {
            pending.may_double = true;
        }
    }

    /// The patches of a write that may have been made stay on each output until that is fetched again.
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
    /// Whether `time` has come. If not, the driver is woken then.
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
    // An output that has patches waits for their writes, or its refetch could not be told apart from them.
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
