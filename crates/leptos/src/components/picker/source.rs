//! Finds a picker's matches: on the server if it has more items than the picker holds, and locally otherwise.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use mcp_widget::Error;
use send_wrapper::SendWrapper;

use super::indexer;
use super::matcher::Index;
use super::search::{Answer, Search, SearchQuery};
use crate::fold::fold;
use crate::reactive::{Cached, Stored, effect, hold};

const DEBOUNCE: Duration = Duration::from_millis(150);

/// What the picker was given.
pub(super) struct PickerProperties<T: Send + Sync + 'static> {
    pub items: Signal<Vec<T>>,
    /// The search text that `items` match. `total` is the number of all matches for it.
    pub query: String,
    pub total: Option<usize>,
    pub search: Option<Search<T>>,
}

/// The state of the server-side search.
struct Remote<T> {
    /// The server's matches. They stay visible while the next search is in progress.
    fetched: Option<Fetched<T>>,
    is_pending: bool,
    error: Option<Error>,
    /// Whether a write has outdated the given items, so that the server is asked for them too.
    is_given_outdated: bool,
}

struct Fetched<T> {
    query: String,
    items: Vec<T>,
    total: usize,
}

struct Searcher<T> {
    query: Rc<dyn SearchQuery<T>>,
    /// Whether the user has come near the end of the given items.
    wants_rest: Cell<bool>,
}

type LinesOf<T> = dyn Fn(&T) -> [String; 2] + Send + Sync;

pub(super) struct Source<T: Send + Sync + 'static> {
    lines_of: Stored<Box<LinesOf<T>>>,
    given: Stored<PickerProperties<T>>,
    pub query: RwSignal<String>,
    local: Cached<Vec<usize>>,
    remote: RwSignal<Remote<T>>,
    searcher: Stored<SendWrapper<OnceCell<Searcher<T>>>>,
}

impl<T: Send + Sync + 'static> Clone for Source<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync + 'static> Copy for Source<T> {}

impl<T: Clone + Send + Sync + 'static> Source<T> {
    pub fn new(given: PickerProperties<T>, texts_of: impl Fn(&T) -> [String; 2] + Send + Sync + 'static) -> Self {
        let lines_of: Stored<Box<LinesOf<T>>> = Stored::new(Box::new(texts_of));
        let items = given.items;
        let query = RwSignal::new(given.query.clone());
        let answered = given.search.map(|_| given.query.clone()).unwrap_or_default();
        let lines = move |range: Range<usize>| {
            let mut lines = Vec::new();
            for [label, detail] in items.read().iter().skip(range.start).take(range.len()).map(&**lines_of.read()) {
                Index::add_line(&mut lines, [&label, &detail]);
            }
            lines
        };
        let index = indexer::index(Cached::uncompared(move || items.read().len()), Box::new(lines));
        let local = Cached::new(move || match query.get() {
            query if query.trim() == answered.trim() => (0..items.read().len()).collect(),
            query => index.read().rank(&fold(&query)),
        });
        let remote = RwSignal::new(Remote { fetched: None, is_pending: false, error: None, is_given_outdated: false });
        let searcher = Stored::new(SendWrapper::new(OnceCell::new()));
        Self { lines_of, given: Stored::new(given), query, local, remote, searcher }
    }

    /// Opens the query, if there is a search. Until then only the given items are shown.
    pub fn connect(self) {
        let Some(search) = self.given.read().search else { return };
        let query = search.open();
        hold(query.on_change(Box::new(move || self.update())));
        let _ = self.searcher.read().set(Searcher { query: query.clone(), wants_rest: Cell::new(false) });
        let mut is_first = true;
        effect(move || {
            self.given.read().items.track();
            // What the server has found may be as outdated as the items were.
            if !std::mem::take(&mut is_first) {
                query.refresh();
            }
            self.update();
        });
    }

    pub fn is_pending(&self) -> bool {
        self.remote.read().is_pending
    }

    pub fn error(&self) -> Option<Error> {
        self.remote.read().error.clone()
    }

    /// Returns the number of matches that are loaded.
    pub fn count(&self) -> usize {
        self.remote.read().fetched.as_ref().map_or_else(|| self.local.read().len(), |fetched| fetched.items.len())
    }

    /// Returns how many matches there are, with those that the server has not sent yet.
    pub fn total(&self) -> usize {
        let given = self.given.read();
        let claimed = match &self.remote.read().fetched {
            Some(fetched) => Some(fetched.total),
            None => given.total.filter(|_| given.search.is_some() && self.is_given_query()),
        };
        self.count().max(claimed.unwrap_or_default())
    }

    pub fn get(&self, row: usize) -> Option<T> {
        let mut found = None;
        self.each(row..row + 1, &mut |item| found = Some(item.clone()));
        found
    }

    /// Visits the items of those `rows` that exist.
    pub fn each(&self, rows: Range<usize>, visit: &mut dyn FnMut(&T)) {
        if let Some(fetched) = &self.remote.read().fetched {
            return rows.map_while(|row| fetched.items.get(row)).for_each(visit);
        }
        let items = self.given.read().items.read();
        let local = self.local.read();
        rows.map_while(|row| items.get(*local.get(row)?)).for_each(visit);
    }

    /// Returns whether the rows are still those of an earlier query.
    pub fn is_searching(&self) -> bool {
        self.is_pending() && !self.has_answer()
    }

    /// Returns whether the rows are the best matches among all items, and not only among the loaded ones.
    pub fn has_answer(&self) -> bool {
        match &self.remote.read().fetched {
            Some(fetched) => fetched.query.trim() == self.query.read().trim(),
            None => self.holds_all() || self.is_given_query(),
        }
    }

    /// Returns whether Enter may pick a row. A fuzzy match may be the wrong item, so it counts only if the user has
    /// chosen it from the complete answer.
    pub fn answers_query(&self, row: usize, is_chosen: bool) -> bool {
        let is_from_server =
            self.remote.read().fetched.is_some() || (self.given.read().search.is_some() && self.is_given_query());
        if self.has_answer() && (is_chosen || is_from_server) {
            return true;
        }
        let text = self.get(row).map(|item| fold(&self.lines_of.read()(&item).join(" "))).unwrap_or_default();
        (self.has_answer() || is_chosen) && fold(&self.query.read()).split_whitespace().all(|word| text.contains(word))
    }

    pub fn set_query(&self, query: String) {
        self.query.set(query);
        self.update();
    }

    pub fn fetch_more(&self) {
        if !self.is_pending() && self.error().is_none() && self.count() < self.total() {
            self.retry();
        }
    }

    pub fn retry(&self) {
        self.with_searcher(|searcher| {
            searcher.wants_rest.set(true);
            searcher.query.load_more();
        });
        self.update();
    }

    fn holds_all(&self) -> bool {
        let given = self.given.read();
        let is_whole =
            given.query.trim().is_empty() && given.total.is_some_and(|total| total <= given.items.read().len());
        given.search.is_none() || (is_whole && !self.remote.read().is_given_outdated)
    }

    fn is_given_query(&self) -> bool {
        self.query.read().trim() == self.given.read().query.trim()
    }

    fn with_searcher(&self, act: impl FnOnce(&Searcher<T>)) {
        if let Some(searcher) = self.searcher.read().get() {
            act(searcher);
        }
    }

    /// Sends the current search to the query, and reads the matches that the query has.
    fn update(&self) {
        self.with_searcher(|searcher| untrack(|| self.update_from(searcher)));
    }

    fn update_from(&self, searcher: &Searcher<T>) {
        let is_given_outdated = searcher.query.was_invalidated();
        self.remote.write_untracked().is_given_outdated = is_given_outdated;
        let query = self.query.get();
        let given = self.given.read();
        let extends_given = self.is_given_query() && !is_given_outdated;
        let is_asked = !self.holds_all() && (!extends_given || searcher.wants_rest.get());
        let offset = if extends_given { given.items.read().len() } else { 0 };
        let debounce = if self.is_given_query() { Duration::ZERO } else { DEBOUNCE };
        searcher.query.ask(is_asked.then_some((query.trim(), offset)), debounce);

        let Answer { found, is_pending, error } = searcher.query.answer();
        let mut remote = self.remote.write();
        if let Some((more, total)) = found {
            let mut items = if extends_given { given.items.get() } else { Vec::new() };
            items.extend(more);
            remote.fetched = Some(Fetched { query, items, total });
        } else if extends_given || !is_pending {
            // After a failure, the loaded items can still be searched.
            remote.fetched = None;
        }
        remote.is_pending = is_pending;
        remote.error = error;
    }
}
