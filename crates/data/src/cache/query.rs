//! One reader of the cache: its options, and the pages that it shows.

use std::rc::Rc;

use super::entry::{Entries, SharedEntry};
use crate::request::{Millis, Request};
use crate::retry::DEFAULT_RETRIES;

/// After this many failed polls in a row, the pause between polls stops doubling.
const MAX_POLL_DOUBLINGS: u32 = 4;

/// Identifies a query in its cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryId(pub(super) u32);

/// A function that returns the request for the next page, or `None` after the last page.
///
/// Its arguments are the index, the request and the output of the current page.
#[doc(alias = "pagination")]
pub type NextPage<R> = Box<dyn Fn(usize, &R, &<R as Request>::Output) -> Option<R>>;

/// The options that decide when a query fetches.
pub struct QueryOptions<R: Request> {
    /// The age after which an output is refetched when a query starts to show it.
    pub stale_time: Millis,
    /// How long a new request must stay the same before it is fetched.
    pub debounce: Millis,
    /// The pause between an answer and the next fetch, if the query polls.
    pub poll: Option<Millis>,
    /// Whether the query fetches while the widget is out of view. With `None` it does, unless it polls.
    pub runs_out_of_view: Option<bool>,
    /// How many times a fetch is retried after a transient failure.
    pub retries: u32,
    /// The function that finds the next page, if the query is paginated.
    pub next_page: Option<NextPage<R>>,
}

/// The data and status of a query at one moment.
pub struct Snapshot<R: Request> {
    /// The outputs of the query's pages, with optimistic updates applied. An unpaginated query has at most one.
    pub pages: Vec<Rc<R::Output>>,
    /// Why the last fetch failed.
    pub error: Option<R::Error>,
    /// Whether a fetch is under way or due.
    pub is_pending: bool,
    /// Whether the query is waiting for a page that has no output yet.
    pub is_loading: bool,
    /// False once the last page has arrived.
    pub has_more: bool,
    /// Whether any write has invalidated the query's tool so far.
    pub was_invalidated: bool,
}

pub(super) struct Query<R: Request> {
    pub id: QueryId,
    pub tool: &'static str,
    pub options: QueryOptions<R>,
    pub pages: Vec<Page<R>>,
    pub wanted_pages: usize,
    /// The request for the page after the last of `pages`.
    next: Option<R>,
    /// The outputs last shown. A refetch may change the requests of later pages, and these stand in until they load.
    shown: Vec<Rc<R::Output>>,
    /// The end of the debounce. It is `None` until `set_request` is first called.
    pub not_before: Option<Millis>,
}

pub(super) struct Page<R: Request> {
    pub entry: SharedEntry<R>,
    /// The output from which the next page's request was made.
    followed: Option<Rc<R::Output>>,
    /// Whether the page has just become visible, so that its age must be checked.
    pub is_new: bool,
}

impl<R: Request> Query<R> {
    pub fn new(id: QueryId, tool: &'static str) -> Self {
        let options = QueryOptions {
            stale_time: 30_000,
            debounce: 0,
            poll: None,
            runs_out_of_view: None,
            retries: DEFAULT_RETRIES,
            next_page: None,
        };
        Self { id, tool, options, pages: Vec::new(), wanted_pages: 1, next: None, shown: Vec::new(), not_before: None }
    }

    /// Returns false if the query already has this request.
    pub fn set_request(&mut self, request: Option<R>, entries: &mut Entries<R>, now: Millis) -> bool {
        let is_first = self.not_before.is_none();
        if !is_first && self.has_request(0, request.as_ref()) {
            return false;
        }
        self.not_before = Some(if is_first { now } else { now.saturating_add(self.options.debounce) });
        self.pages.clear();
        self.shown.clear();
        self.next = request;
        self.wanted_pages = 1;
        self.link_pages(entries);
        true
    }

    /// Derives each page's request from the server's output for the previous page.
    pub fn link_pages(&mut self, entries: &mut Entries<R>) {
        let mut has_changed = false;
        for index in 0..self.wanted_pages {
            if index == self.pages.len() {
                let Some(request) = self.next.take() else { break };
                self.pages.push(Page::new(entries.find_or_add(request)));
            }
            let Some(next_page) = &self.options.next_page else { break };
            let page = &mut self.pages[index];
            let entry = page.entry.borrow();
            let Some(fetched) = &entry.fetched else { break };
            has_changed |= page.followed.as_ref().is_none_or(|followed| !Rc::ptr_eq(followed, &fetched.output));
            if !has_changed {
                continue;
            }
            page.followed = Some(fetched.output.clone());
            let next = next_page(index, &entry.request, &fetched.output);
            drop(entry);
            if next.is_none() || !self.has_request(index + 1, next.as_ref()) {
                self.pages.truncate(index + 1);
                self.next = next;
            }
        }
    }

    pub fn snapshot(&mut self, was_invalidated: bool) -> Snapshot<R> {
        let mut pages = Vec::new();
        let mut error = None;
        let mut is_pending = false;
        for page in &self.pages {
            let entry = page.entry.borrow();
            pages.extend(entry.shown.clone());
            error = error.or_else(|| entry.error.clone());
            is_pending |= entry.is_outdated;
        }
        let lacks_page = pages.len() < self.pages.len();
        let is_loading = lacks_page && is_pending;
        if is_loading {
            pages.extend(self.shown.iter().skip(pages.len()).cloned());
        }
        self.shown = pages.clone();
        Snapshot { pages, error, is_pending, is_loading, has_more: lacks_page || self.next.is_some(), was_invalidated }
    }

    pub fn runs_out_of_view(&self) -> bool {
        self.options.runs_out_of_view.unwrap_or(self.options.poll.is_none())
    }

    /// Returns when the next poll is due, or `None` if the query does not poll or a fetch is pending.
    pub fn next_poll(&self) -> Option<Millis> {
        let pause = self.options.poll?;
        let mut due = None;
        for page in &self.pages {
            let entry = page.entry.borrow();
            if entry.is_outdated {
                return None;
            }
            let pause = pause.saturating_mul(1 << entry.failed_fetches.min(MAX_POLL_DOUBLINGS));
            due = due.max(Some(entry.settled_at.saturating_add(pause)));
        }
        due
    }

    fn has_request(&self, index: usize, request: Option<&R>) -> bool {
        let entry = self.pages.get(index).map(|page| page.entry.borrow());
        entry.as_ref().map(|entry| &*entry.request) == request
    }
}

impl<R: Request> Page<R> {
    fn new(entry: SharedEntry<R>) -> Self {
        if entry.borrow().error.is_some() {
            entry.borrow_mut().invalidate();
        }
        Self { entry, followed: None, is_new: true }
    }
}

impl<R: Request> Snapshot<R> {
    /// Returns whether both snapshots hold the same outputs, compared by pointer.
    pub fn has_same_pages(&self, other: &Self) -> bool {
        self.pages.len() == other.pages.len() && self.pages.iter().zip(&other.pages).all(|(a, b)| Rc::ptr_eq(a, b))
    }
}

impl<R: Request> PartialEq for Snapshot<R> {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_pages(other)
            && self.error == other.error
            && self.is_pending == other.is_pending
            && self.is_loading == other.is_loading
            && self.has_more == other.has_more
            && self.was_invalidated == other.was_invalidated
    }
}

impl<R: Request> Clone for Snapshot<R> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), error: self.error.clone(), ..*self }
    }
}
